package io.pagewire.apps.failure;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.apps.kernel.BadInputException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Why one process failed.
 *
 * @param status the exit status that the command should have because of it
 * @param text what to show the user
 */
public record Failure(Kind kind, Instant time, int status, String text) {
    /** The exit status of a failed run or verification. */
    public static final int FAILED = 1;

    /** The exit status of bad usage or input. */
    public static final int BAD_INPUT = 2;

    /** Puts first the failure that best explains the others. */
    public static final Comparator<Failure> CAUSE_FIRST =
            Comparator.comparing(Failure::kind).thenComparing(Failure::time);

    /** Chains of causes can be circular. */
    private static final int MAX_CAUSES = 100;

    /** The signals whose numbers are the same on every Unix. */
    private static final Map<Integer, String> SIGNALS =
            Map.of(1, "SIGHUP", 2, "SIGINT", 6, "SIGABRT", 9, "SIGKILL", 11, "SIGSEGV", 15, "SIGTERM");

    /**
     * The kinds of failure, likeliest cause first. Time alone would mislead: {@code close()} runs before an exception
     * leaves a {@code try}, so the other nodes can fail before the one that is to blame.
     */
    public enum Kind {
        /** An exception of the node's own. */
        EXCEPTION,
        /** A status other than zero, or death by a signal. A program may do this on catching a consequence. */
        EXIT,
        /** The node needed another that had gone, or met its own abort. */
        CONSEQUENCE,
        /** The node was told that another had aborted the job. */
        ECHO;

        /** Returns whether the failure began on this node. */
        public boolean isCause() {
            return this == EXCEPTION || this == EXIT;
        }
    }

    /** Describes an exception that escaped on the node with this rank. */
    public static Failure of(Throwable thrown, int rank) {
        Instant now = Instant.now();
        if (thrown instanceof ExitException exit) {
            return new Failure(Kind.EXCEPTION, now, exit.status(), message(exit));
        }
        if (thrown instanceof BadInputException
                || (thrown instanceof DsmException failure && failure.reason() == Reason.SETTINGS)) {
            return new Failure(Kind.EXCEPTION, now, BAD_INPUT, message(thrown));
        }
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return new Failure(kindOf(thrown, rank), now, FAILED, trace.toString().stripTrailing());
    }

    /** Describes a process that ended, or is ending, with a status other than zero. */
    public static Failure ofExit(int status) {
        String signal = SIGNALS.get(status - 128);
        String text = "exit status " + status + (signal == null ? "" : " (killed by " + signal + ")");
        return new Failure(Kind.EXIT, Instant.now(), FAILED, text);
    }

    /** Describes a node that can never join, because of another. */
    public static Failure ofWaitingFor(int absentRank) {
        String text = "it waits in Dsm.join() for rank " + absentRank + ", which ended without joining";
        return new Failure(Kind.EXIT, Instant.now(), FAILED, text);
    }

    private static String message(Throwable thrown) {
        return Objects.toString(thrown.getMessage());
    }

    /** Looks through wrappers, which executors and parallel streams add. */
    private static Kind kindOf(Throwable thrown, int rank) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .filter(DsmException.class::isInstance)
                .map(DsmException.class::cast)
                .findFirst()
                .map(failure -> switch (failure.reason()) {
                    case ABORTED -> failure.rank() == rank ? Kind.CONSEQUENCE : Kind.ECHO;
                    case NODE_LEFT, NODE_LOST -> Kind.CONSEQUENCE;
                    default -> Kind.EXCEPTION;
                })
                .orElse(Kind.EXCEPTION);
    }
}
