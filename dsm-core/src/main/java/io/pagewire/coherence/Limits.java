package io.pagewire.coherence;

/**
 * The bounds on what coherence keeps and has in flight. Simulations shrink them, to reach the rare paths often.
 *
 * @param loggedIntervals the intervals whose notices are kept for passing on
 * @param fetchWindowPages the pages that may be on their way to this node
 * @param backlogBytes the unacknowledged bytes above which a release stops making diffs
 */
public record Limits(int loggedIntervals, int fetchWindowPages, long backlogBytes) {
    /** Pages and diffs are cut into messages a little over this size, which still fit one loopback datagram. */
    static final int BULK_MESSAGE_BYTES = 56_000;

    public static Limits forNodes(int nodes) {
        return new Limits(Math.max(4096, 8 * nodes), 512, 8L << 20);
    }
}
