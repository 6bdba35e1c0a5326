package io.pagewire.apps.kernel;

/** The answer of a kernel's plain Java version, and the time that it took. */
public record PlainRun(Number result, Cost cost) {
    /** Sums that are added up in another order differ by far less than this share, or amount where they cancel. */
    private static final double TOLERANCE = 1e-7;

    /** Tells whether a parallel run found the same answer. */
    public boolean agreesWith(Number other) {
        return Math.abs(other.doubleValue() - result.doubleValue())
                <= TOLERANCE * Math.max(1, Math.abs(result.doubleValue()));
    }
}
