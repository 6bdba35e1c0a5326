package io.pagewire;

/** How {@link Dsm#allReduce} combines values. */
public enum Reduction {
    /** Java's {@code +}. */
    SUM,
    /** {@link Math#min}. */
    MIN,
    /** {@link Math#max}. */
    MAX
}
