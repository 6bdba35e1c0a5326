package io.pagewire.bench.members;

import java.util.concurrent.atomic.AtomicLong;

/** A spinning barrier for threads that each have a core. */
final class SpinBarrier {
    private final AtomicLong arrivals = new AtomicLong();
    private final int parties;

    SpinBarrier(int parties) {
        this.parties = parties;
    }

    /** Returns what one thread runs to wait for the others. */
    Runnable party() {
        Spin spin = new Spin();
        return () -> {
            long allArrived = (arrivals.getAndIncrement() / parties + 1) * parties;
            spin.begin();
            while (arrivals.get() < allArrived) spin.pause();
        };
    }
}
