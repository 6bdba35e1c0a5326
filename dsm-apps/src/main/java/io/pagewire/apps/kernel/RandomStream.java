package io.pagewire.apps.kernel;

/**
 * The random numbers of the NAS Parallel Benchmarks: x becomes 5^13 x, modulo 2^46. A thread can jump to any place in a
 * stream, so a kernel's input is the same however the work is split.
 */
public final class RandomStream {
    /** The seed that most NAS kernels use. */
    public static final long DEFAULT_SEED = 314_159_265;

    private static final long MULTIPLIER = 1_220_703_125;
    private static final long MASK = (1L << 46) - 1;

    private long state;

    /** Starts a stream. The seed must be odd, or the period is short. */
    public RandomStream(long seed) {
        if (seed % 2 == 0) throw new IllegalArgumentException("the seed " + seed + " is even");
        state = seed & MASK;
    }

    /** Returns the default stream, with this many draws already made. */
    public static RandomStream after(long draws) {
        return new RandomStream(DEFAULT_SEED).skip(draws);
    }

    /** Passes over some draws, in logarithmic time, and returns this stream. */
    public RandomStream skip(long draws) {
        long factor = MULTIPLIER;
        for (long rest = draws; rest != 0; rest >>>= 1) {
            if ((rest & 1) != 0) state = (state * factor) & MASK;
            factor = (factor * factor) & MASK;
        }
        return this;
    }

    /** Draws a number between 0 and 1, and never either. */
    public double next() {
        state = (state * MULTIPLIER) & MASK;
        return (double) state * 0x1p-46;
    }

    /** Draws a whole number from 0 to {@code bound - 1}. */
    public int nextInt(int bound) {
        return (int) (next() * bound);
    }
}
