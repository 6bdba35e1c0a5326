package io.pagewire.net.fabric.routing;

import io.pagewire.net.fabric.topology.Grid;

/**
 * The lowest dimension first. On a torus a packet goes the shorter way round, and keeps one of two lanes for the
 * whole dimension: the upper if it enters above its destination. In each direction one lane then never crosses the
 * wrap-around link, and the other never the link opposite.
 */
final class DimensionOrder implements Routing {
    private final Grid grid;
    private final int[] laneVcs;

    DimensionOrder(Grid grid, int vcs) {
        this.grid = grid;
        laneVcs = Lanes.split(vcs, grid.wraps() ? 2 : 1);
    }

    @Override
    public void route(int router, int state, int target, Hops hops) {
        int dimension = 0;
        while (grid.coordinate(router, dimension) == grid.coordinate(target, dimension)) dimension++;
        int ahead = grid.coordinate(target, dimension) - grid.coordinate(router, dimension);
        if (!grid.wraps()) {
            hops.add(Grid.port(dimension, ahead > 0), laneVcs[0], FRESH);
            return;
        }
        boolean continues = state != FRESH && (state - 1) / 2 == dimension;
        int lane = continues ? (state - 1) % 2 : ahead < 0 ? 1 : 0;
        int next = 1 + 2 * dimension + lane;
        int side = grid.side(dimension);
        int forward = Math.floorMod(ahead, side);
        if (2 * forward <= side) hops.add(Grid.port(dimension, true), laneVcs[lane], next);
        if (2 * forward >= side) hops.add(Grid.port(dimension, false), laneVcs[lane], next);
    }

    @Override
    public int states() {
        return grid.wraps() ? 1 + 2 * grid.dimensions() : 1;
    }

    @Override
    public int lanes() {
        return laneVcs.length;
    }
}
