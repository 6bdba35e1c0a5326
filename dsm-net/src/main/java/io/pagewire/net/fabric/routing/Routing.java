package io.pagewire.net.fabric.routing;

/**
 * A rule for a packet's next hop. It remembers what it must of the path so far in a small number, the packet's state,
 * so that the engine and the deadlock check can follow the same rule. Immutable.
 */
public interface Routing {
    /** The state of a packet that starts its journey. */
    int FRESH = 0;

    /** Adds the ways on from a router towards another, which nodes receive from. */
    void route(int router, int state, int target, Hops hops);

    /** States are below this. */
    default int states() {
        return 1;
    }

    /** The virtual channels that it takes to keep this rule's lanes apart. */
    default int lanes() {
        return 1;
    }
}
