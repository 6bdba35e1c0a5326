package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import io.pagewire.Reduction;
import io.pagewire.SharedLongArray;
import java.util.concurrent.locks.Lock;

/** Every process loops: lock, add 1, note who held the lock, unlock. The unit is a real change of holder. */
public final class HandOff implements Workload {
    private static final int PER_BATCH = 1_000;
    private static final long MAX_TAKES_PER_BATCH = 1_000_000_000;
    private static final int COUNT = 0;
    private static final int HOLDER = 1;
    private static final int CHANGES = 2;

    private final Dsm dsm;
    private final Lock lock;
    private final SharedLongArray state;
    private final int changesPerBatch;
    private long wantedChanges;
    private long takes;

    public HandOff(Seat seat) {
        dsm = seat.dsm();
        lock = dsm.lock("hand-off");
        state = dsm.longArray("hand-off", 3);
        changesPerBatch = seat.scaled(PER_BATCH);
    }

    @Override
    public void prepare() {
        wantedChanges += changesPerBatch;
        dsm.barrier();
    }

    @Override
    public void run() {
        long limit = takes + MAX_TAKES_PER_BATCH;
        while (takes < limit && take()) takes++;
    }

    /** Returns false, having written nothing, once the batch is complete. */
    private boolean take() {
        lock.lock();
        try {
            long changes = state.get(CHANGES);
            if (changes == wantedChanges) return false;
            state.set(COUNT, state.get(COUNT) + 1);
            if (state.get(HOLDER) != dsm.rank()) {
                state.set(HOLDER, dsm.rank());
                state.set(CHANGES, changes + 1);
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public long verify() {
        long allTakes = dsm.allReduce(takes, Reduction.SUM);
        expect("the count", state.get(COUNT), allTakes);
        expect("the number of hand-offs", state.get(CHANGES), wantedChanges);
        return changesPerBatch;
    }
}
