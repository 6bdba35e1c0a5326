package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.topology.Topology;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/**
 * A design at work. Time jumps from one event to the next, and only the routers and nodes that an event touches get a
 * turn, so neither idle time nor idle routers cost anything.
 */
public final class Network {
    /** Is told what becomes of messages. It may submit more. */
    public interface Listener {
        /** The last flit is in a node. */
        void onArrival(Message message, int node, long time);

        /** The first flit is leaving the node that the message was submitted to. */
        default void onStart(Message message) {}
    }

    /** Is told what one direction of a link has carried. */
    @FunctionalInterface
    public interface LinkVisitor {
        void visit(String from, String to, long flits, long busyTime);
    }

    private final PriorityQueue<Message> submitted = new PriorityQueue<>(
            Comparator.<Message>comparingLong(message -> message.due).thenComparingLong(message -> message.serial));
    private final Design design;
    private final Listener listener;
    private final Wiring wiring;
    private final Timeline timeline;
    private final Buffers buffers;
    private final Links links;
    private final Navigator navigator;
    private final VcAllocator allocator;
    private final Switches switches;
    private final Sources sources;
    private long serials;
    private long firstDue = Long.MAX_VALUE;
    private long routerTurns;

    /** The design should be free of deadlock; if it is not, messages may never arrive. */
    public Network(Design design, long seed, Listener listener) {
        this.design = design;
        this.listener = listener;
        Hardware hardware = design.hardware();
        Topology topology = design.topology();
        SplittableRandom random = new SplittableRandom(seed);
        wiring = new Wiring(topology, hardware.multicasts());
        timeline = new Timeline(topology.routers(), topology.nodes());
        buffers = new Buffers(wiring, hardware);
        links = new Links(hardware, wiring, buffers, timeline, random.split());
        navigator = new Navigator(design, wiring, random.split());
        allocator = new VcAllocator(hardware, wiring, buffers, timeline, navigator);
        Copier copier = new Copier(wiring, buffers, navigator, allocator);
        switches = new Switches(hardware, wiring, buffers, timeline, links, allocator, copier);
        boolean relays = design.routes().relays();
        sources = new Sources(hardware, wiring, buffers, timeline, links, navigator, message -> {
            if (!relays || message.tree != null || message.relay != Wiring.NONE) listener.onStart(message);
        });
    }

    /** Has a message join its sender's queue at a time, or at once if that has passed. Its age counts from then. */
    public void submit(Message message, long time) {
        message.due = time;
        message.serial = serials++;
        navigator.plan(message);
        submitted.add(message);
        firstDue = Math.min(firstDue, time);
    }

    /** The time up to which everything has been done. */
    public long now() {
        return timeline.now;
    }

    /** The time of the next event, or {@link Long#MAX_VALUE}. */
    public long nextEvent() {
        return Math.min(timeline.next(), Math.max(firstDue, timeline.now));
    }

    /** Does everything up to and including a time. With {@link Long#MAX_VALUE}, time stops at the last event. */
    public void runUntil(long time) {
        for (long next = nextEvent(); next <= time && next != Long.MAX_VALUE; next = nextEvent()) {
            timeline.now = next;
            takeEvents(next);
            serveNodes(next);
            serveRouters(next);
        }
        if (time != Long.MAX_VALUE) timeline.now = Math.max(timeline.now, time);
    }

    private void takeEvents(long now) {
        takeFlits(timeline.arrivals, now);
        takeFlits(timeline.injections, now);
        takeCredits(timeline.credits, now);
        takeCredits(timeline.nodeCredits, now);
        while (timeline.routed.first == now) allocator.onRouted(timeline.routed.remove());
        while (timeline.allocated.first == now) allocator.onAllocated(timeline.allocated.remove());
        while (timeline.deliveries.first == now) onDelivery(buffers.removeFront(timeline.deliveries.remove()));
    }

    private void takeFlits(EventQueue flits, long now) {
        while (flits.first == now) allocator.onFlit(flits.remove());
    }

    private void takeCredits(EventQueue credits, long now) {
        while (credits.first == now) {
            int vc = credits.remove();
            int sender = wiring.from[vc >> buffers.shift];
            if (sender < 0) {
                sources.onCredit(vc, ~sender);
            } else {
                allocator.onCredit(vc, sender);
            }
        }
    }

    private void serveNodes(long now) {
        while (firstDue <= now) {
            sources.add(submitted.remove());
            firstDue = submitted.isEmpty() ? Long.MAX_VALUE : submitted.element().due;
        }
        timeline.nodes.ringAlarms(now);
        while (!timeline.nodes.isEmpty()) sources.serve(timeline.nodes.remove());
    }

    private void serveRouters(long now) {
        timeline.routers.ringAlarms(now);
        while (!timeline.routers.isEmpty()) {
            int router = timeline.routers.remove();
            allocator.allocate(router);
            switches.allocate(router);
            routerTurns++;
        }
    }

    private void onDelivery(Packet packet) {
        Message message = packet.message;
        Branch branch = packet.branch;
        int arrived = branch == null ? ++message.packetsArrived : ++branch.packetsArrived;
        if (arrived < design.hardware().framing().packets(message.bytes)) return;
        if (branch != null) {
            for (int node : branch.targets) listener.onArrival(message, node, timeline.now);
        } else if (message.relay == Wiring.NONE) {
            listener.onArrival(message, message.to, timeline.now);
        } else {
            message.sender = message.relay;
            message.relay = Wiring.NONE;
            message.packetsCut = 0;
            message.packetsArrived = 0;
            sources.add(message);
        }
    }

    public long packets() {
        return sources.packets;
    }

    /** The times that a flit has left a router. */
    public long flitHops() {
        return switches.flitHops;
    }

    public long resentFlits() {
        return links.resentFlits;
    }

    /** The times that a router has been looked at, which is what running the model costs. */
    public long routerTurns() {
        return routerTurns;
    }

    /** Visits the links that have carried something. */
    public void visitLinks(LinkVisitor visitor) {
        for (int channel = 0; channel < wiring.channels(); channel++) {
            if (links.busy[channel] > 0) {
                visitor.visit(
                        name(wiring.from[channel]),
                        name(wiring.to[channel]),
                        links.flits[channel],
                        links.busy[channel]);
            }
        }
    }

    private String name(int end) {
        if (end == Wiring.NONE) return "several nodes";
        return end < 0 ? "node " + ~end : "router " + design.topology().name(end);
    }
}
