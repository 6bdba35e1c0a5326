package io.pagewire.net.fabric.engine;

/** The events to come, by kind, and the routers and nodes that have work now. */
final class Timeline {
    /** A flit comes into a virtual channel from a router, or from a node. */
    final EventQueue arrivals = new EventQueue();

    final EventQueue injections = new EventQueue();
    /** A credit is back from a router's virtual channel, or from a node's. */
    final EventQueue credits = new EventQueue();

    final EventQueue nodeCredits = new EventQueue();
    /** The head of a virtual channel has been routed, or has been allocated the next one. */
    final EventQueue routed = new EventQueue();

    final EventQueue allocated = new EventQueue();
    /** The tail of a packet is in a node. */
    final EventQueue deliveries = new EventQueue();

    final WorkList routers;
    final WorkList nodes;
    long now;

    Timeline(int routers, int nodes) {
        this.routers = new WorkList(routers);
        this.nodes = new WorkList(nodes);
    }

    void wakeRouter(int router, long time) {
        routers.wake(router, time, now);
    }

    void wakeNode(int node, long time) {
        nodes.wake(node, time, now);
    }

    long next() {
        long flits = Math.min(Math.min(arrivals.first, injections.first), deliveries.first);
        long heads = Math.min(routed.first, allocated.first);
        long turns = Math.min(routers.alarms.first, nodes.alarms.first);
        return Math.min(Math.min(flits, Math.min(credits.first, nodeCredits.first)), Math.min(heads, turns));
    }
}
