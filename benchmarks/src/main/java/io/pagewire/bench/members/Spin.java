package io.pagewire.bench.members;

import java.util.concurrent.TimeUnit;

/** One thread's busy wait, for the baselines. It gives up if the other side has gone. */
public final class Spin {
    private static final long YIELD_AFTER_NS = 100_000;
    private static final long GIVE_UP_AFTER_NS = TimeUnit.SECONDS.toNanos(30);
    private static final int POLLS_PER_CLOCK_READ = 32;

    private long polls;
    private long sinceNs;

    public void begin() {
        polls = 0;
    }

    /** Follows a poll that found nothing. */
    @SuppressWarnings("ThreadPriorityCheck") // The yield only saves time; nothing depends on it.
    public void pause() {
        Thread.onSpinWait();
        if (++polls % POLLS_PER_CLOCK_READ != 0) return;
        long nowNs = System.nanoTime();
        if (polls == POLLS_PER_CLOCK_READ) sinceNs = nowNs;
        if (nowNs - sinceNs > GIVE_UP_AFTER_NS) throw new IllegalStateException("the other side has stopped answering");
        // The other side may be waiting for this very core, and would cost a whole time slice.
        if (nowNs - sinceNs > YIELD_AFTER_NS) Thread.yield();
    }
}
