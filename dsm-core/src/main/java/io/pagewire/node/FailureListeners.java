package io.pagewire.node;

import io.pagewire.DsmException;
import io.pagewire.membership.Ending;
import io.pagewire.net.Scheduler;
import java.util.function.Consumer;

/** Tells the program's listeners of a failure, each on a thread of its own, so that they may block or call the API. */
final class FailureListeners {
    /** Bounded, because a listener that calls {@code System.exit} waits for the shutdown hook that waits for it. */
    private static final long PATIENCE_NS = 2_000_000_000L;

    private final Scheduler scheduler;
    private final Ending ending;
    private int unfinished;

    FailureListeners(Scheduler scheduler, Ending ending) {
        this.scheduler = scheduler;
        this.ending = ending;
    }

    void add(Consumer<DsmException> listener) {
        count(1);
        scheduler.fork("pagewire-failure-listener", () -> {
            scheduler.enter();
            scheduler.await(ending::isOver);
            DsmException failure = ending.failure();
            scheduler.exit();
            try {
                if (failure != null) listener.accept(failure);
            } finally {
                count(-1);
            }
        });
    }

    /** Gives the listeners time to run, as the owner and once the job is over. */
    void awaitCalls() {
        try {
            scheduler.await(() -> unfinished == 0, PATIENCE_NS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void count(int change) {
        scheduler.enter();
        unfinished += change;
        scheduler.exit();
    }
}
