package io.pagewire.bench.workloads;

/** How long batches are. */
public enum Scale {
    FULL,
    /** Only long enough to see that they work. */
    QUICK;

    private static final int QUICK_DIVISOR = 20;

    int of(int full) {
        return this == QUICK ? Math.max(1, full / QUICK_DIVISOR) : full;
    }
}
