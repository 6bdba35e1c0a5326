package io.pagewire.net.fabric.live;

import java.util.Locale;

/**
 * What a node tells the fabric about itself.
 *
 * @param job a number that all nodes of the job share
 * @param nodes the job's size
 * @param rank the node's rank, or {@link #NO_RANK} if it has none yet
 * @param patienceNs how long the node may be silent before it counts as lost
 */
public record Applicant(long job, int nodes, int rank, long patienceNs) {
    public static final int NO_RANK = -1;

    private static final long MAX_TICK_NS = 200_000_000;
    private static final long MIN_TICK_NS = 1_000_000;
    private static final int MIN_TICKS_OF_PATIENCE = 20;

    static String describe(long durationNs) {
        return String.format(Locale.ROOT, "%.1f s", durationNs / 1e9);
    }

    Applicant ranked(int newRank) {
        return new Applicant(job, nodes, newRank, patienceNs);
    }

    /** Returns the time between signs of life. Silence is counted in ticks, so one's own suspension is not silence. */
    long tickNs() {
        return Math.max(MIN_TICK_NS, Math.min(MAX_TICK_NS, patienceNs / MIN_TICKS_OF_PATIENCE));
    }
}
