package io.pagewire.net.fabric.topology;

import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.profile.TopologyKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A shape with nodes on it. Links run one way; a two-way link is two of them. Immutable. */
public final class Topology {
    public static final int NONE = Shape.NONE;
    /** The distance to a router that cannot be reached. */
    public static final short FAR = Short.MAX_VALUE;

    /** A link between two routers. */
    public record Cable(int from, int to, boolean isTwoWay) {}

    private static final int MAX_ROUTERS = 30_000;
    private static final int MAX_PORTS = 1 << 20;

    private final TopologyKind kind;
    private final Shape shape;
    private final int[] entries;
    private final int[] exits;
    private final int[][] next;
    private final int[][] previous;

    Topology(TopologyKind kind, Shape shape, int nodes, int nodesPerRouter) {
        this.kind = kind;
        this.shape = shape;
        if (shape.routers() > MAX_ROUTERS) throw tooLarge(MAX_ROUTERS + " routers");
        entries = IntStream.range(0, nodes)
                .map(node -> shape.entry(node / nodesPerRouter))
                .toArray();
        exits = IntStream.range(0, nodes)
                .map(node -> shape.exit(node / nodesPerRouter))
                .toArray();
        next = new int[shape.routers()][];
        int ports = 0;
        for (int router = 0; router < next.length; router++) {
            next[router] = shape.neighbours(router);
            ports += next[router].length;
            if (ports > MAX_PORTS) throw tooLarge(MAX_PORTS + " ports");
        }
        previous = reversed(next);
    }

    private ProfileException tooLarge(String limit) {
        return new ProfileException("topology: a " + shape.description() + " has more than " + limit);
    }

    private static int[][] reversed(int[][] next) {
        int[] counts = new int[next.length];
        for (int[] ports : next) {
            for (int to : ports) {
                if (to != NONE) counts[to]++;
            }
        }
        int[][] previous = new int[next.length][];
        Arrays.setAll(previous, router -> new int[counts[router]]);
        for (int from = next.length - 1; from >= 0; from--) {
            for (int to : next[from]) {
                if (to != NONE) previous[to][--counts[to]] = from;
            }
        }
        return previous;
    }

    public TopologyKind kind() {
        return kind;
    }

    public Shape shape() {
        return shape;
    }

    public int nodes() {
        return entries.length;
    }

    public int routers() {
        return next.length;
    }

    /** The router that a node sends into. */
    public int entry(int node) {
        return entries[node];
    }

    /** The router that a node receives from. */
    public int exit(int node) {
        return exits[node];
    }

    /** The routers that nodes send into, each once. */
    public int[] entryRouters() {
        return IntStream.of(entries).distinct().toArray();
    }

    /** The routers that nodes receive from, each once. */
    public int[] exitRouters() {
        return IntStream.of(exits).distinct().toArray();
    }

    /** A router's ports towards other routers, counting those with no link. */
    public int ports(int router) {
        return next[router].length;
    }

    /** Where a port leads, or {@link #NONE}. */
    public int next(int router, int port) {
        return next[router][port];
    }

    /** The first port that leads to a router, or {@link #NONE}. */
    public int portTo(int router, int neighbour) {
        for (int port = 0; port < next[router].length; port++) {
            if (next[router][port] == neighbour) return port;
        }
        return NONE;
    }

    /** The links between routers, with the two directions of a two-way link as one. */
    public List<Cable> cables() {
        List<Cable> cables = new ArrayList<>();
        for (int from = 0; from < next.length; from++) {
            for (int to : next[from]) {
                if (to == NONE) continue;
                boolean isTwoWay = Arrays.binarySearch(previous[from], to) >= 0;
                if (!isTwoWay || from < to) cables.add(new Cable(from, to, isTwoWay));
            }
        }
        return cables;
    }

    /** The links from other routers into this one. */
    public int linksInto(int router) {
        return previous[router].length;
    }

    /** The hops from every router to one, by the shortest path. */
    public short[] distancesTo(int target) {
        short[] distances = new short[next.length];
        Arrays.fill(distances, FAR);
        distances[target] = 0;
        int[] queue = new int[next.length];
        queue[0] = target;
        for (int done = 0, found = 1; done < found && found < queue.length; done++) {
            for (int from : previous[queue[done]]) {
                if (distances[from] == FAR) {
                    distances[from] = (short) (distances[queue[done]] + 1);
                    queue[found++] = from;
                }
            }
        }
        return distances;
    }

    /** A router's number, or its name in a user's graph. */
    public String name(int router) {
        return shape instanceof Graph graph ? graph.name(router) : String.valueOf(router);
    }
}
