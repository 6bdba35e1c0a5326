package io.pagewire.bench.wide;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Placement;
import io.pagewire.SharedLongArray;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** The two nodes take turns to write some longs under a lock. The unit is a turn. */
final class Turns implements Operation {
    private static final long MOST_TRIES = 1_000_000_000;

    private final Cell cell;
    private final Lock lock;
    private final SharedLongArray state;
    private final int length;
    private @Nullable Lock readLock;
    private @Nullable Condition turned;
    private long wanted;

    Turns(Cell cell, Lock lock, int length, Placement placement) {
        this.cell = cell;
        this.lock = lock;
        this.length = length;
        state = cell.dsm().longArray(cell.name(), length, placement);
    }

    /** Polls for its turn under a read lock. */
    Turns lookingUnder(Lock other) {
        readLock = other;
        return this;
    }

    /** Waits for its turn on a condition. */
    Turns waitingOn(Condition condition) {
        turned = condition;
        return this;
    }

    @Override
    public long run(int times) {
        // An even number, so that rank 0, which keeps the time, takes the last.
        wanted += 2L * times;
        for (long tries = 0; tryTurn() < wanted; tries++) expect(tries < MOST_TRIES, "the turn never came");
        return cell.isFirst() ? 2L * times : 0;
    }

    /** Returns how many turns have been taken. */
    private long tryTurn() {
        if (readLock != null) {
            readLock.lock();
            try {
                long seen = state.get(0);
                if (!isMine(seen)) return seen;
            } finally {
                readLock.unlock();
            }
        }
        lock.lock();
        try {
            long turns = state.get(0);
            for (; turned != null && turns < wanted && !isMine(turns); turns = state.get(0)) {
                turned.awaitUninterruptibly();
            }
            if (!isMine(turns)) return turns;
            expect("the last of the longs", state.get(length - 1), turns);
            state.fill(turns + 1);
            if (turned != null) turned.signalAll();
            return turns + 1;
        } finally {
            lock.unlock();
        }
    }

    private boolean isMine(long turns) {
        return turns < wanted && turns % 2 != cell.dsm().rank();
    }

    @Override
    public void finish() {
        expect("the turns taken", state.get(0), wanted);
        cell.free(state);
    }
}
