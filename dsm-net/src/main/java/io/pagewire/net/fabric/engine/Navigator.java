package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.routing.Hops;
import io.pagewire.net.fabric.routing.Lanes;
import io.pagewire.net.fabric.routing.Routes;
import io.pagewire.net.fabric.routing.Routing;
import io.pagewire.net.fabric.topology.Topology;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.agrona.collections.IntArrayList;

/** Applies the routing to packets: draws their detours, keeps the classes apart, and grows multicast trees. */
final class Navigator {
    private final Topology topology;
    private final Routes routes;
    private final Wiring wiring;
    private final SplittableRandom random;
    private final int classVcs;
    private final int replyShift;
    private final Hops hops = new Hops();

    Navigator(Design design, Wiring wiring, SplittableRandom random) {
        this.wiring = wiring;
        this.random = random;
        topology = design.topology();
        routes = design.routes();
        classVcs = Lanes.all(design.hardware().vcsPerClass());
        replyShift = design.hardware().vcs() - design.hardware().vcsPerClass();
    }

    /** The virtual channels of a message's class. Links to and from nodes may use them all. */
    int vcsOf(Message message) {
        return classVcs << shiftOf(message);
    }

    private int shiftOf(Message message) {
        return message.isReply ? replyShift : 0;
    }

    void plan(Message message) {
        if (routes.relays() && message.tree == null) message.relay = random.nextInt(topology.nodes());
    }

    void plan(Packet packet) {
        if (routes.detour() != null) packet.via = topology.exit(random.nextInt(topology.nodes()));
        packet.branch = packet.message.tree;
    }

    /** Says in a packet what its head is to ask for at a router. */
    void route(Packet packet, int router) {
        Message message = packet.message;
        int node = message.relay == Wiring.NONE ? message.to : message.relay;
        if (packet.via == router) {
            packet.via = Wiring.NONE;
            packet.state = Routing.FRESH;
        }
        Routing detour = routes.detour();
        int shift = shiftOf(message);
        if (detour != null && packet.via != Wiring.NONE) {
            hops.fill(detour, router, packet.state, packet.via);
        } else if (topology.exit(node) != router) {
            hops.fill(routes.direct(), router, packet.state, topology.exit(node));
            shift += routes.directShift();
        } else {
            packet.adaptivePorts = 0;
            packet.port = wiring.portToNode(node);
            packet.vcs = vcsOf(message);
            return;
        }
        packet.adaptivePorts = hops.adaptivePorts();
        packet.adaptiveVcs = hops.adaptiveVcs() << shift;
        packet.vcs = 0;
        if (hops.count() > 0) {
            int hop = hops.count() == 1 ? 0 : random.nextInt(hops.count());
            packet.port = hops.port(hop);
            packet.vcs = hops.vcs(hop) << shift;
            packet.stateAfterPort = hops.state(hop);
        }
    }

    /** Sorts a multicast's nodes by the port that a fresh packet to each would take. */
    Branch[] fork(int[] targets, int router) {
        // One draw for all, so that nodes with the same choice of ports stay together.
        int draw = random.nextInt(Integer.MAX_VALUE);
        Map<Integer, IntArrayList> beyond = new LinkedHashMap<>();
        Map<Integer, Integer> vcs = new LinkedHashMap<>();
        for (int node : targets) {
            int port = wiring.portToNode(node);
            int allowed = classVcs;
            if (topology.exit(node) != router) {
                hops.fill(routes.direct(), router, Routing.FRESH, topology.exit(node));
                if (hops.count() == 0) hops.flatten();
                port = hops.port(draw % hops.count());
                allowed = hops.vcs(draw % hops.count()) << routes.directShift();
            }
            beyond.computeIfAbsent(port, unused -> new IntArrayList()).addInt(node);
            vcs.putIfAbsent(port, allowed);
        }
        return beyond.entrySet().stream()
                .map(port -> new Branch(
                        port.getKey(),
                        vcs.getOrDefault(port.getKey(), 0),
                        port.getValue().toIntArray()))
                .toArray(Branch[]::new);
    }
}
