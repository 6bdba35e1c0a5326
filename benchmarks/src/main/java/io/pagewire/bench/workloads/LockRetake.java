package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;

/** Rank 0 takes and releases a lock that nobody else wants. */
public final class LockRetake implements Workload {
    private static final int PER_BATCH = 200_000;

    private final Lock lock;
    private final LongSupplier messagesSent;
    private final int takes;
    private long messagesBefore;
    private long count;

    private LockRetake(Seat seat, Lock lock, LongSupplier messagesSent) {
        this.lock = lock;
        this.messagesSent = messagesSent;
        takes = seat.rank() == 0 ? seat.scaled(PER_BATCH) : 0;
    }

    public static Workload ofJdk(Seat seat) {
        return new LockRetake(seat, new ReentrantLock(), () -> 0);
    }

    public static Workload ofPagewire(Seat seat) {
        Dsm dsm = seat.dsm();
        return new LockRetake(seat, dsm.lock("retake"), () -> dsm.stats().messages());
    }

    @Override
    public void prepare() {
        count = 0;
        messagesBefore = messagesSent.getAsLong();
    }

    @Override
    public void run() {
        for (int i = 0; i < takes; i++) {
            lock.lock();
            try {
                count++;
            } finally {
                lock.unlock();
            }
        }
    }

    @Override
    public long verify() {
        expect("the count", count, takes);
        // Not zero: the first take fetches the lock, and nodes tell each other that they are alive.
        if (takes > 0) expect(messagesSent.getAsLong() - messagesBefore < takes / 100, "the lock was not cached");
        return takes;
    }
}
