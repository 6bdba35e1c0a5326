package io.pagewire.apps.meter;

import org.jspecify.annotations.Nullable;

/**
 * Notices a loop that only waits: it has no counter, stores nothing, and reads the same few elements of shared memory,
 * if any. The members are public for the sake of the code that {@link Watching} has rewritten.
 */
public final class Spins {
    private static final int LOOPS_PER_REVIEW = 4096;
    /** Seldom, since a thread that gives way inside {@code synchronized} can block another for good. */
    private static final int BUSY_REVIEWS_PER_TURN = 256;

    private static final int FEW_ELEMENTS = Long.SIZE / 2;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    public static boolean hasProgressed;

    /** A bit for the hash of each index that has been read since the last review. */
    private static long indexesRead;

    private static int loops;
    private static int idleReviews;
    private static int busyReviews;
    private static @Nullable Thread lastThread;

    private Spins() {}

    static void reset() {
        busyReviews = 0;
        lastThread = null;
        beginReview();
    }

    /** Comes first in every method. The work of a thread that is not simulated would take no time, or another's. */
    public static void entered() {
        Thread thread = Thread.currentThread();
        if (thread.equals(lastThread)) return;
        Hooks.requireSimulatedCaller();
        lastThread = thread;
    }

    private static void beginReview() {
        hasProgressed = false;
        indexesRead = 0;
        loops = 0;
        idleReviews = 0;
    }

    public static void read(long index) {
        indexesRead |= 1L << ((index * MIXER) >>> (Long.SIZE - Integer.numberOfTrailingZeros(Long.SIZE)));
    }

    public static void looped() {
        if (++loops >= LOOPS_PER_REVIEW) review();
    }

    private static void review() {
        int earlier = idleReviews;
        int elements = Long.bitCount(indexesRead);
        boolean isIdle = !hasProgressed && elements <= FEW_ELEMENTS;
        beginReview();
        if (!isIdle) {
            // The loop may be polling an object, such as a queue. Reading the clock lets other threads run.
            if (++busyReviews % BUSY_REVIEWS_PER_TURN == 0) Hooks.world().ifPresent(World::nanoTime);
            return;
        }
        idleReviews = Math.max(1, earlier + 1);
        Hooks.world().ifPresent(world -> world.onSpin(earlier == 0, elements > 0));
    }
}
