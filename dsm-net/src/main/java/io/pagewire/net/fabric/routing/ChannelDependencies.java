package io.pagewire.net.fabric.routing;

import io.pagewire.net.fabric.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The channel dependency graph (Dally and Seitz): an edge leads from one channel to another if a packet may hold the
 * first while it asks for the second. Without a cycle there is no deadlock. The graph is found by following the
 * routing itself to every destination, through every state that a packet can reach.
 */
public final class ChannelDependencies {
    /** A lane of a link, named by its lowest virtual channel. */
    public record Channel(int from, int to, int vc) {}

    private static final int END = -1;
    private static final int UNKNOWN = -1;

    private final Topology topology;
    private final Routing routing;
    private final int vcs;
    private final boolean canEscape;
    private final int[] firstChannel;
    private final int[] owners;
    /** For each channel, the ones that it waits for, numbered within the router that it leads to. */
    private final @Nullable BitSet[] waitsFor;

    /**
     * What a packet asks for on its way to the current target: runs of channels that each end in {@link #END}, and
     * where the run of each router and state starts. A hub is then routed once, and not for each of its inputs.
     */
    private final IntArrayList requests = new IntArrayList();

    private final int[] firstRequests;

    private final Hops here = new Hops();
    private final Hops there = new Hops();

    private ChannelDependencies(Topology topology, Routing routing, int vcs, boolean canEscape) {
        this.topology = topology;
        this.routing = routing;
        this.vcs = vcs;
        this.canEscape = canEscape;
        firstChannel = new int[topology.routers() + 1];
        for (int router = 0; router < topology.routers(); router++) {
            firstChannel[router + 1] = firstChannel[router] + topology.ports(router) * vcs;
        }
        waitsFor = new BitSet[firstChannel[topology.routers()]];
        owners = new int[waitsFor.length];
        firstRequests = new int[topology.routers() * routing.states()];
        for (int router = 0; router < topology.routers(); router++) {
            Arrays.fill(owners, firstChannel[router], firstChannel[router + 1], router);
        }
    }

    /**
     * Channels that can each wait for the next, and the last for the first; or none.
     *
     * @param canEscape whether a blocked head is always free to ask for an escape channel, so that only those count
     *     (Duato). It is not if it may be committed to a buffer that another packet still fills.
     */
    public static List<Channel> cycle(Topology topology, Routes routes, int vcs, boolean canEscape) {
        Routing detour = routes.detour();
        if (detour == null) return new ChannelDependencies(topology, routes.direct(), vcs, canEscape).find(false);
        // A packet goes from the detour's channels to the others and never back, so each leg can be judged alone. The
        // detour has no more channels than the second leg, under the same rule.
        return new ChannelDependencies(topology, detour, vcs, false).find(routes.directShift() == 0);
    }

    private List<Channel> find(boolean goesOnFromTarget) {
        int states = routing.states();
        int[] seenFor = new int[topology.routers() * states];
        int[] stack = new int[seenFor.length];
        int[] entries = topology.entryRouters();
        for (int target : topology.exitRouters()) {
            requests.clear();
            Arrays.fill(firstRequests, UNKNOWN);
            int size = 0;
            for (int entry : entries) {
                stack[size++] = entry * states;
                seenFor[entry * states] = target + 1;
            }
            while (size > 0) {
                int router = stack[--size] / states;
                if (router == target) continue;
                here.fill(routing, router, stack[size] % states, target);
                int fixed = here.count();
                here.flatten();
                for (int hop = 0; hop < here.count(); hop++) {
                    int next = topology.next(router, here.port(hop));
                    if (hop < fixed || fixed == 0 || !canEscape) {
                        addEdges(
                                firstChannel[router] + local(here, hop),
                                next,
                                here.state(hop),
                                target,
                                goesOnFromTarget);
                    }
                    int reached = next * states + here.state(hop);
                    if (seenFor[reached] != target + 1) stack[size++] = reached;
                    seenFor[reached] = target + 1;
                }
            }
        }
        return search();
    }

    private void addEdges(int held, int router, int state, int target, boolean goesOnFromTarget) {
        if (router == target && !goesOnFromTarget) return;
        BitSet wanted = waitsFor[held];
        if (wanted == null) {
            wanted = new BitSet();
            waitsFor[held] = wanted;
        }
        if (router == target) {
            for (int port = 0; port < topology.ports(router); port++) {
                if (topology.next(router, port) != Topology.NONE) wanted.set(port * vcs);
            }
            return;
        }
        for (int at = firstRequest(router, state, target); requests.getInt(at) != END; at++) {
            wanted.set(requests.getInt(at));
        }
    }

    private int firstRequest(int router, int state, int target) {
        int position = router * routing.states() + state;
        if (firstRequests[position] == UNKNOWN) {
            firstRequests[position] = requests.size();
            there.fill(routing, router, state, target);
            there.flatten();
            for (int hop = 0; hop < there.count(); hop++) requests.addInt(local(there, hop));
            requests.addInt(END);
        }
        return firstRequests[position];
    }

    private int local(Hops hops, int hop) {
        return hops.port(hop) * vcs + Integer.numberOfTrailingZeros(hops.vcs(hop));
    }

    /** A depth-first search that finds some channel on a cycle. */
    private List<Channel> search() {
        BitSet onPath = new BitSet();
        int[] tried = new int[waitsFor.length];
        int[] path = new int[waitsFor.length];
        for (int start = 0; start < waitsFor.length; start++) {
            path[0] = start;
            for (int length = 1; length > 0; ) {
                int channel = path[length - 1];
                BitSet wanted = waitsFor[channel];
                int edge = wanted == null ? -1 : wanted.nextSetBit(tried[channel]);
                onPath.set(channel, edge >= 0);
                if (edge < 0) {
                    length--;
                    continue;
                }
                tried[channel] = edge + 1;
                int next = firstChannel[describe(channel).to()] + edge;
                if (onPath.get(next)) return shortestCycle(next);
                path[length++] = next;
            }
        }
        return List.of();
    }

    /** A breadth-first search, since a short cycle is easier to read. */
    private List<Channel> shortestCycle(int start) {
        int[] cameFrom = new int[waitsFor.length];
        Arrays.fill(cameFrom, -1);
        int[] queue = new int[waitsFor.length + 1];
        queue[0] = start;
        for (int done = 0, found = 1; cameFrom[start] < 0; done++) {
            BitSet wanted = waitsFor[queue[done]];
            if (wanted == null) continue;
            int first = firstChannel[describe(queue[done]).to()];
            for (int edge = wanted.nextSetBit(0); edge >= 0; edge = wanted.nextSetBit(edge + 1)) {
                if (cameFrom[first + edge] < 0) {
                    cameFrom[first + edge] = queue[done];
                    queue[found++] = first + edge;
                }
            }
        }
        List<Channel> cycle = new ArrayList<>();
        for (int channel = cameFrom[start]; channel != start; channel = cameFrom[channel]) {
            cycle.add(0, describe(channel));
        }
        cycle.add(0, describe(start));
        return cycle;
    }

    private Channel describe(int channel) {
        int router = owners[channel];
        int local = channel - firstChannel[router];
        return new Channel(router, topology.next(router, local / vcs), local % vcs);
    }
}
