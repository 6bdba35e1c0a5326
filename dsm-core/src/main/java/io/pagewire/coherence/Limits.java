package io.pagewire.coherence;

/**
 * The bounds on what coherence keeps and has in flight. Simulations shrink them, to reach the rare paths often.
 *
 * @param loggedIntervals the intervals whose notices are kept for passing on
 * @param fetchWindowPages the pages that may be on their way to this node
 * @param backlogBytes the unacknowledged bytes above which a release stops making diffs
 * @param subscribedPages the pages that this node may have pushed to it
 * @param smallDiffBytes the length up to which one page's diff may travel inside a write notice
 * @param cachePages the pages above which cached ones are evicted, even though the memory budget has room
 * @param coolingNs the period of {@link Cooling}
 * @param pushesDirectly whether a push may wait for an answer instead of having a notice; see {@link DirectPushes}
 */
public record Limits(
        int loggedIntervals,
        int fetchWindowPages,
        long backlogBytes,
        int subscribedPages,
        int smallDiffBytes,
        long cachePages,
        long coolingNs,
        boolean pushesDirectly) {
    /** Pages and diffs are cut into messages a little over this size, which still fit one loopback datagram. */
    static final int BULK_MESSAGE_BYTES = 56_000;

    /** The most whole pages in one such message. */
    static final int PAGES_PER_MESSAGE = 14;

    /** Up to this many nodes, a notice for all costs less than a round trip. */
    private static final int FEW_NODES = 32;

    public static Limits forNodes(int nodes) {
        return new Limits(
                Math.max(4096, 8 * nodes), 512, 8L << 20, 1024, 512, Long.MAX_VALUE, 50_000_000, nodes > FEW_NODES);
    }
}
