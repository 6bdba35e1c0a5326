package io.pagewire.net.fabric.topology;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * The narrowest cut between a set of nodes and the rest, by Dinic's maximum flow. Links carry flow either way. Each
 * router is an arc from its inputs to its outputs, so that it can be narrower than its links.
 */
final class MinCut {
    /** The capacity of a link, which leaves room for fractions of one. */
    static final long LINK = 1 << 20;

    private static final long UNCUTTABLE = Long.MAX_VALUE / 2;
    private static final int NONE = -1;

    private final Topology topology;
    private final List<Topology.Cable> cables;
    private final int[] nodesAt;
    private final long routerCapacity;
    private final int source;
    private final int sink;

    /** Arcs come in pairs, so that one's number with its last bit flipped is its reverse. */
    private final int[] heads;

    private final long[] room;
    private final int[] nextArc;
    private final int[] firstArc;
    private final int[] levels;
    private int arcs;

    MinCut(Topology topology, double linksPerRouter) {
        routerCapacity = Math.min(UNCUTTABLE, Math.round(linksPerRouter * LINK));
        this.topology = topology;
        cables = topology.cables();
        source = 2 * topology.routers();
        sink = source + 1;
        nodesAt = new int[topology.routers()];
        for (int node = 0; node < topology.nodes(); node++) nodesAt[topology.entry(node)]++;
        heads = new int[2 * (topology.routers() + 2 * cables.size() + 2 * topology.nodes())];
        room = new long[heads.length];
        nextArc = new int[heads.length];
        firstArc = new int[sink + 1];
        levels = new int[sink + 1];
    }

    /** The size of the cut, or the limit if it is no smaller. */
    long size(IntPredicate isInSet, long limit) {
        arcs = 0;
        Arrays.fill(firstArc, NONE);
        for (int router = 0; router < topology.routers(); router++) join(router, outputs(router), routerCapacity);
        for (Topology.Cable cable : cables) {
            join(outputs(cable.from()), cable.to(), LINK);
            join(outputs(cable.to()), cable.from(), LINK);
        }
        for (int node = 0; node < topology.nodes(); node++) {
            int entry = topology.entry(node);
            attach(isInSet.test(node), entry, nodesAt[entry] == 1 ? UNCUTTABLE : LINK);
            if (topology.exit(node) != entry) attach(isInSet.test(node), topology.exit(node), LINK);
        }
        long flow = 0;
        while (flow < limit && findLevels()) flow += blockingFlow();
        return Math.min(flow, limit);
    }

    private int outputs(int router) {
        return topology.routers() + router;
    }

    private void attach(boolean isInSet, int router, long capacity) {
        if (isInSet) join(source, router, capacity);
        else join(outputs(router), sink, capacity);
    }

    private void join(int from, int to, long capacity) {
        addArc(from, to, capacity);
        addArc(to, from, 0);
    }

    private void addArc(int from, int to, long capacity) {
        heads[arcs] = to;
        room[arcs] = capacity;
        nextArc[arcs] = firstArc[from];
        firstArc[from] = arcs++;
    }

    private boolean findLevels() {
        Arrays.fill(levels, NONE);
        levels[source] = 0;
        int[] queue = new int[levels.length];
        queue[0] = source;
        for (int done = 0, found = 1; done < found; done++) {
            for (int arc = firstArc[queue[done]]; arc != NONE; arc = nextArc[arc]) {
                if (room[arc] > 0 && levels[heads[arc]] == NONE) {
                    levels[heads[arc]] = levels[queue[done]] + 1;
                    queue[found++] = heads[arc];
                }
            }
        }
        return levels[sink] != NONE;
    }

    /** Pushes all that fits along each path that climbs the levels, until none is left. */
    private long blockingFlow() {
        int[] untried = firstArc.clone();
        int[] path = new int[levels[sink]];
        long flow = 0;
        int length = 0;
        while (untried[source] != NONE) {
            int at = length == 0 ? source : heads[path[length - 1]];
            int arc = untried[at];
            if (at == sink) {
                long pushed = UNCUTTABLE;
                for (int step = 0; step < length; step++) pushed = Math.min(pushed, room[path[step]]);
                for (; length > 0; length--) {
                    room[path[length - 1]] -= pushed;
                    room[path[length - 1] ^ 1] += pushed;
                }
                flow += pushed;
            } else if (arc == NONE || length == path.length) {
                levels[at] = NONE;
                length--;
            } else if (room[arc] > 0 && levels[heads[arc]] == length + 1) {
                path[length++] = arc;
            } else {
                untried[at] = nextArc[arc];
            }
        }
        return flow;
    }
}
