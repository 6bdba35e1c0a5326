package io.pagewire;

import org.jspecify.annotations.Nullable;

/**
 * Where an array's pages have their homes. A home keeps its page in memory for good, so a placement spreads an array
 * that one node writes but could not hold. It changes what is sent, never what a program sees.
 */
public final class Placement {
    /** A page's home is the node that writes it first, and then follows its writer. This is the default. */
    public static final Placement FIRST_WRITER = new Placement(-1, "first writer");

    /** The pages are split into equal consecutive blocks, in rank order. */
    public static final Placement BLOCK = new Placement(-2, "block");

    /** The pages are dealt out to the nodes in turn. */
    public static final Placement CYCLIC = new Placement(-3, "cyclic");

    private final int rank;
    private final String description;

    private Placement(int rank, String description) {
        this.rank = rank;
        this.description = description;
    }

    /** Returns the placement that has every page on one node. */
    public static Placement node(int rank) {
        if (rank < 0) throw new IllegalArgumentException("there is no rank " + rank);
        return new Placement(rank, "rank " + rank);
    }

    /** Returns the rank given to {@link #node}, or a negative number for the other placements. */
    public int rank() {
        return rank;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Placement placement && placement.rank == rank;
    }

    @Override
    public int hashCode() {
        return rank;
    }

    @Override
    public String toString() {
        return description;
    }
}
