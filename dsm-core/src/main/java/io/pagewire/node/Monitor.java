package io.pagewire.node;

import io.pagewire.DsmException;
import io.pagewire.membership.Ending;
import io.pagewire.net.Scheduler;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;

/**
 * The scheduler as API calls use it: every entry and every wait ends in an exception once the node is closed or failed.
 */
final class Monitor {
    /** A condition that also holds once waiting is pointless. Pooled, so that a wait allocates nothing. */
    private final class Guard implements BooleanSupplier {
        BooleanSupplier condition = () -> true;

        @Override
        public boolean getAsBoolean() {
            return !isUsable() || condition.getAsBoolean();
        }
    }

    private final Scheduler scheduler;
    private final Ending ending;
    private final ArrayDeque<Guard> spareGuards = new ArrayDeque<>();
    private boolean closed;

    Monitor(Scheduler scheduler, Ending ending) {
        this.scheduler = scheduler;
        this.ending = ending;
    }

    Scheduler scheduler() {
        return scheduler;
    }

    /** Takes ownership of the protocol state, unless this throws. */
    void enter() {
        scheduler.enter();
        if (!isUsable()) {
            RuntimeException refusal = refusal();
            scheduler.exit();
            throw refusal;
        }
    }

    /** Takes ownership whatever the state, and returns whether the node is still usable. */
    boolean enterAnyway() {
        scheduler.enter();
        return isUsable();
    }

    void exit() {
        scheduler.exit();
    }

    void markClosed() {
        closed = true;
    }

    boolean isUsable() {
        return !closed && !ending.isOver();
    }

    boolean hasFailed() {
        return ending.failure() != null;
    }

    void checkUsable() {
        if (!isUsable()) throw refusal();
    }

    /** Lets at most this much time pass. An interrupt cuts it short, and stays pending. */
    void sleep(long ns) {
        boolean interrupted = Thread.interrupted();
        try {
            await(() -> false, ns);
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }

    void await(BooleanSupplier condition) {
        if (condition.getAsBoolean()) return;
        Guard guard = takeGuard(condition);
        scheduler.await(guard);
        spareGuards.add(guard);
        // A wait that was over first still succeeds, such as a worker's last barrier just before its node closes.
        if (!condition.getAsBoolean()) throw refusal();
    }

    /** Returns whether the condition holds. */
    boolean await(BooleanSupplier condition, long timeoutNs) throws InterruptedException {
        if (condition.getAsBoolean()) return true;
        Guard guard = takeGuard(condition);
        try {
            scheduler.await(guard, timeoutNs);
            boolean holds = condition.getAsBoolean();
            if (!holds && !isUsable()) throw refusal();
            return holds;
        } finally {
            spareGuards.add(guard);
        }
    }

    private Guard takeGuard(BooleanSupplier condition) {
        Guard guard = spareGuards.isEmpty() ? new Guard() : spareGuards.remove();
        guard.condition = condition;
        return guard;
    }

    /** Makes a new exception for each caller, so that its stack trace shows the call that failed. */
    RuntimeException refusal() {
        DsmException failure = ending.failure();
        if (failure == null) return new IllegalStateException("this node has been closed");
        return new DsmException(
                failure.reason(), failure.rank(), String.valueOf(failure.getMessage()), failure.getCause());
    }
}
