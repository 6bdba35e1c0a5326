package io.pagewire;

import org.jspecify.annotations.Nullable;

/** A failure of the job or of one call. Its message names the rank and the cause. */
public final class DsmException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The value of {@link #rank} when no single node is to blame. */
    public static final int NO_RANK = -1;

    /** The kinds of failure. */
    public enum Reason {
        /** The settings or the JVM's flags are wrong. */
        SETTINGS,
        /** The cluster could not be formed. */
        JOIN,
        /** Nodes disagree: on an array, a lock's consistency, a barrier's parties, or which collective comes next. */
        MISMATCH,
        /** What a node must hold does not fit in its memory budget. */
        MEMORY,
        /** A node ended the job, by {@link Dsm#abort} or an exception that escaped. */
        ABORTED,
        /** The call needs a node that has left. Often that node has a failure of its own, which is the real cause. */
        NODE_LEFT,
        /** A node was silent for longer than the failure timeout. */
        NODE_LOST
    }

    private final Reason reason;
    private final int rank;

    /** Makes a failure that has no underlying exception. */
    public DsmException(Reason reason, int rank, String message) {
        this(reason, rank, message, null);
    }

    /** Makes a failure. */
    public DsmException(Reason reason, int rank, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
        this.rank = rank;
    }

    /** Returns the kind of failure. */
    public Reason reason() {
        return reason;
    }

    /** Returns the node where the failure began, or {@link #NO_RANK}. */
    public int rank() {
        return rank;
    }
}
