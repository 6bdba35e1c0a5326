package io.pagewire.net.fabric.routing;

import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.topology.Graph;
import io.pagewire.net.fabric.topology.Topology;
import java.util.Arrays;
import java.util.List;

/**
 * One port for each destination at each router: a shortest path, unless a user's graph says otherwise.
 *
 * <p>A packet moves to the next lane whenever the routers' numbers, having fallen, rise again. Within a lane they only
 * rise and then fall, which cannot close a cycle. On a ring this is the usual dateline.
 */
final class TableRouting implements Routing {
    private static final int UNKNOWN = -1;
    private static final int ON_PATH = -2;

    private final Topology topology;
    private final short[][] ports;
    private final int[] laneVcs;

    TableRouting(Topology topology, int vcs) {
        this.topology = topology;
        ports = Tables.byTarget(topology, this::shortestPorts);
        for (Graph.Route route : topology.shape() instanceof Graph graph ? graph.routes() : List.<Graph.Route>of()) {
            short[] row = ports[route.to()];
            if (row != null) row[route.at()] = (short) topology.portTo(route.at(), route.next());
        }
        int rises =
                Arrays.stream(topology.exitRouters()).map(this::mostRises).max().orElse(0);
        laneVcs = Lanes.split(vcs, rises + 1);
    }

    private short[] shortestPorts(int target) {
        short[] distances = topology.distancesTo(target);
        short[] row = new short[distances.length];
        for (int router = 0; router < row.length; router++) {
            row[router] = Topology.NONE;
            for (int port = 0; port < topology.ports(router) && row[router] == Topology.NONE; port++) {
                int next = topology.next(router, port);
                if (next != Topology.NONE && distances[next] < distances[router]) row[router] = (short) port;
            }
        }
        return row;
    }

    /** The most changes of lane on any way to a target. */
    private int mostRises(int target) {
        int[] rises = new int[topology.routers()];
        Arrays.fill(rises, UNKNOWN);
        rises[target] = 0;
        int[] path = new int[rises.length];
        int most = 0;
        for (int start = 0; start < rises.length; start++) {
            if (ports[target][start] == Topology.NONE) continue;
            int length = 0;
            int at = start;
            for (; rises[at] == UNKNOWN; at = next(at, target)) {
                rises[at] = ON_PATH;
                path[length++] = at;
            }
            if (rises[at] == ON_PATH) {
                throw new ProfileException("graph: the routes to router " + topology.name(target)
                        + " go round in a loop through router " + topology.name(at));
            }
            while (length > 0) {
                int from = path[--length];
                rises[from] = rises[at] + (at != target && at < from && at < next(at, target) ? 1 : 0);
                at = from;
            }
            most = Math.max(most, rises[start]);
        }
        return most;
    }

    private int next(int router, int target) {
        return topology.next(router, ports[target][router]);
    }

    /** The state is twice the lane, plus one after a fall. */
    @Override
    public void route(int router, int state, int target, Hops hops) {
        boolean falls = next(router, target) < router;
        int lane = state / 2 + (falls ? 0 : state % 2);
        hops.add(ports[target][router], laneVcs[lane], 2 * lane + (falls ? 1 : 0));
    }

    @Override
    public int states() {
        return 2 * laneVcs.length;
    }

    @Override
    public int lanes() {
        return laneVcs.length;
    }
}
