package io.pagewire.net.fabric.topology;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** The fewest links between a set of nodes and the rest, by Dinic's maximum flow. Links carry flow either way. */
final class MinCut {
    private static final int UNCUTTABLE = Integer.MAX_VALUE / 2;
    private static final int NONE = -1;

    private final Topology topology;
    private final List<Topology.Cable> cables;
    private final int[] nodesAt;
    private final int source;
    private final int sink;

    /** Arcs come in pairs, so that one's number with its last bit flipped is its reverse. */
    private final int[] heads;

    private final int[] room;
    private final int[] nextArc;
    private final int[] firstArc;
    private final int[] levels;
    private int arcs;

    MinCut(Topology topology) {
        this.topology = topology;
        cables = topology.cables();
        source = topology.routers();
        sink = source + 1;
        nodesAt = new int[topology.routers()];
        for (int node = 0; node < topology.nodes(); node++) nodesAt[topology.entry(node)]++;
        heads = new int[2 * (cables.size() + 2 * topology.nodes())];
        room = new int[heads.length];
        nextArc = new int[heads.length];
        firstArc = new int[sink + 1];
        levels = new int[sink + 1];
    }

    /** The size of the cut, or the limit if it is no smaller. */
    int size(IntPredicate isInSet, int limit) {
        arcs = 0;
        Arrays.fill(firstArc, NONE);
        for (Topology.Cable cable : cables) join(cable.from(), cable.to(), 1);
        for (int node = 0; node < topology.nodes(); node++) {
            int side = isInSet.test(node) ? source : sink;
            int entry = topology.entry(node);
            join(side, entry, nodesAt[entry] == 1 ? UNCUTTABLE : 1);
            if (topology.exit(node) != entry) join(side, topology.exit(node), 1);
        }
        int flow = 0;
        while (flow < limit && findLevels()) flow += blockingFlow();
        return Math.min(flow, limit);
    }

    private void join(int a, int b, int capacity) {
        addArc(a, b, capacity);
        addArc(b, a, capacity);
    }

    private void addArc(int from, int to, int capacity) {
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

    /** Pushes one unit along each path that climbs the levels, until none is left. */
    private int blockingFlow() {
        int[] untried = firstArc.clone();
        int[] path = new int[levels[sink]];
        int flow = 0;
        int length = 0;
        while (untried[source] != NONE) {
            int at = length == 0 ? source : heads[path[length - 1]];
            int arc = untried[at];
            if (at == sink) {
                for (; length > 0; length--) {
                    room[path[length - 1]]--;
                    room[path[length - 1] ^ 1]++;
                }
                flow++;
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
