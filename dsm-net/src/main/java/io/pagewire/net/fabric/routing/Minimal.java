package io.pagewire.net.fabric.routing;

import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.topology.Grid;
import io.pagewire.net.fabric.topology.Topology;

/** The adaptive routings, which choose among the links that bring a packet closer. */
final class Minimal {
    private static final long WEST = 1L << Grid.port(0, false);

    private final Topology topology;
    private final short[][] distances;

    Minimal(Topology topology) {
        this.topology = topology;
        for (int router = 0; router < topology.routers(); router++) {
            if (topology.ports(router) > Long.SIZE) {
                throw new ProfileException("routing: an adaptive router has at most " + Long.SIZE
                        + " ports to others, and this topology needs " + topology.ports(router));
            }
        }
        distances = Tables.byTarget(topology, topology::distancesTo);
    }

    /** Any turn at all. */
    Routing unrestricted(int vcs) {
        return (router, state, target, hops) -> hops.adapt(closer(router, target), Lanes.all(vcs));
    }

    /** No turn to the west: a packet that must go there does so first. */
    Routing westFirst(int vcs) {
        return (router, state, target, hops) -> {
            long ports = closer(router, target);
            hops.adapt((ports & WEST) == 0 ? ports : WEST, Lanes.all(vcs));
        };
    }

    /** Any turn on the upper channels. The lowest ones follow another routing, and a packet on them stays there. */
    Routing withEscape(Routing escape, int vcs) {
        int adaptiveVcs = Lanes.all(vcs) & ~Lanes.all(escape.lanes());
        return new Routing() {
            @Override
            public void route(int router, int state, int target, Hops hops) {
                escape.route(router, state == FRESH ? FRESH : state - 1, target, hops);
                hops.raiseStates();
                if (state == FRESH) hops.adapt(closer(router, target), adaptiveVcs);
            }

            @Override
            public int states() {
                return escape.states() + 1;
            }

            @Override
            public int lanes() {
                return escape.lanes() + 1;
            }
        };
    }

    private long closer(int router, int target) {
        short[] distance = distances[target];
        long ports = 0;
        for (int port = 0; port < topology.ports(router); port++) {
            int next = topology.next(router, port);
            if (next != Topology.NONE && distance[next] < distance[router]) ports |= 1L << port;
        }
        return ports;
    }
}
