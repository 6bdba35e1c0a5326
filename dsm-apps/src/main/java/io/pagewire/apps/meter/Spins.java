package io.pagewire.apps.meter;

/**
 * Notices a loop that only waits: it has no counter, stores nothing, and reads the same few elements of shared memory,
 * if any. The members are public for the sake of the code that {@link Watching} has rewritten.
 */
public final class Spins {
    private static final int LOOPS_PER_REVIEW = 4096;
    private static final int FEW_ELEMENTS = Long.SIZE / 2;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    public static boolean hasProgressed;

    /** A bit for the hash of each index that has been read since the last review. */
    private static long indexesRead;

    private static int loops;
    private static int idleReviews;

    private Spins() {}

    static void reset() {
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
        reset();
        if (!isIdle) return;
        idleReviews = Math.max(1, earlier + 1);
        Hooks.world().ifPresent(world -> world.onSpin(earlier == 0, elements > 0));
    }
}
