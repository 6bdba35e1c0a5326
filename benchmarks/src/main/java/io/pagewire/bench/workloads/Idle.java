package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import io.pagewire.SharedLongArray;

/** Rank 0 waits at a barrier while rank 1 sleeps. The unit is a nanosecond of waiting. */
public final class Idle implements Workload {
    private static final int WAIT_MS = 10_000;

    private final Dsm dsm;
    private final SharedLongArray wakings;
    private final int waitMs;
    private long batch;
    private long waitedNs;

    public Idle(Seat seat) {
        dsm = seat.dsm();
        wakings = dsm.longArray("idle", 1);
        waitMs = seat.scaled(WAIT_MS);
    }

    @Override
    public void prepare() throws InterruptedException {
        batch++;
        dsm.barrier();
        // The compiler is still busy with start-up, which is no cost of waiting.
        Thread.sleep(waitMs / 10);
        dsm.barrier();
    }

    @Override
    public void run() throws InterruptedException {
        long startNs = System.nanoTime();
        if (dsm.rank() == 1) {
            Thread.sleep(waitMs);
            wakings.set(0, batch);
        }
        dsm.barrier();
        waitedNs = System.nanoTime() - startNs;
    }

    @Override
    public long verify() {
        expect("what the sleeper wrote on waking", wakings.get(0), batch);
        return waitedNs;
    }
}
