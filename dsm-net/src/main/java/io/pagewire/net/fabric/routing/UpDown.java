package io.pagewire.net.fabric.routing;

import io.pagewire.net.fabric.topology.Topology;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Up*&#47;down* routing, for any graph of two-way links. Routers are ranked by their distance from router 0, and a
 * packet takes one of the shortest paths that never go up after going down.
 */
final class UpDown implements Routing {
    private static final int DESCENDING = 1;

    private final Topology topology;
    private final int vcs;
    private final int[] fromTop;
    private final int[] ranks;
    /** The hops to each target for a packet that may only go down, and for one that may still go up. */
    private final short[][] descents;

    private final short[][] journeys;

    UpDown(Topology topology, int vcs) {
        this.topology = topology;
        this.vcs = Lanes.all(vcs);
        short[] depths = topology.distancesTo(0);
        fromTop = IntStream.range(0, topology.routers())
                .boxed()
                .sorted(Comparator.comparingInt(router -> depths[router]))
                .mapToInt(Integer::intValue)
                .toArray();
        ranks = new int[fromTop.length];
        for (int rank = 0; rank < ranks.length; rank++) ranks[fromTop[rank]] = rank;
        descents = Tables.byTarget(topology, this::descentsTo);
        journeys = Tables.byTarget(topology, this::journeysTo);
    }

    private short[] descentsTo(int target) {
        short[] hops = new short[ranks.length];
        Arrays.fill(hops, Topology.FAR);
        hops[target] = 0;
        for (int rank = ranks[target] - 1; rank >= 0; rank--) relax(hops, fromTop[rank], true);
        return hops;
    }

    private short[] journeysTo(int target) {
        short[] hops = descents[target].clone();
        for (int router : fromTop) relax(hops, router, false);
        return hops;
    }

    private void relax(short[] hops, int router, boolean down) {
        for (int port = 0; port < topology.ports(router); port++) {
            int next = topology.next(router, port);
            if (next != Topology.NONE && (ranks[next] > ranks[router]) == down) {
                hops[router] = (short) Math.min(hops[router], hops[next] + 1);
            }
        }
    }

    @Override
    public void route(int router, int state, int target, Hops hops) {
        int left = (state == DESCENDING ? descents : journeys)[target][router] - 1;
        for (int port = 0; port < topology.ports(router); port++) {
            int next = topology.next(router, port);
            if (next == Topology.NONE) continue;
            if (ranks[next] > ranks[router]) {
                if (descents[target][next] == left) hops.add(port, vcs, DESCENDING);
            } else if (state == FRESH && journeys[target][next] == left) {
                hops.add(port, vcs, FRESH);
            }
        }
    }

    @Override
    public int states() {
        return 2;
    }
}
