package io.pagewire.apps.launch;

import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.failure.Failure;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** Collects the nodes' failures, and decides when to stop the job and which one to show. It is told the time. */
public final class Blame {
    /** After a cause: time for the other nodes to notice, finish their output and end by themselves. */
    public static final long SETTLE_NS = TimeUnit.MILLISECONDS.toNanos(500);

    /** After a mere consequence: time for the node that is to blame to unwind its stack and say why. */
    public static final long AWAIT_CAUSE_NS = TimeUnit.SECONDS.toNanos(5);

    private final Map<Integer, Failure> failures = new TreeMap<>();
    private OptionalLong stopAtNs = OptionalLong.empty();

    /** Notes a failure, unless the node has one already. */
    public void add(int rank, Failure failure, long nowNs) {
        if (failures.putIfAbsent(rank, failure) != null) return;
        long deadlineNs = nowNs + (failure.kind().isCause() ? SETTLE_NS : AWAIT_CAUSE_NS);
        if (stopAtNs.isEmpty() || deadlineNs - stopAtNs.getAsLong() < 0) stopAtNs = OptionalLong.of(deadlineNs);
    }

    boolean isTimeToStop(long nowNs) {
        return stopAtNs.isPresent() && nowNs - stopAtNs.getAsLong() >= 0;
    }

    /** Returns the first cause, as the command should end with it. */
    public Optional<ExitException> verdict() {
        return failures.entrySet().stream()
                .min(Map.Entry.comparingByValue(Failure.CAUSE_FIRST))
                .map(first -> new ExitException(
                        first.getValue().status(),
                        "rank " + first.getKey() + " failed: "
                                + first.getValue().text()));
    }
}
