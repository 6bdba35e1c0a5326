package io.pagewire.apps.kernel;

import io.pagewire.SharedDoubleArray;
import io.pagewire.Worker;
import java.util.concurrent.locks.Lock;

/** Finds the largest of one number from each worker. Each worker has an instance of its own. */
@FunctionalInterface
public interface Maximum {
    /** For the only worker of a plain Java version. */
    Maximum ALONE = (worker, value) -> value;

    /** A barrier that also returns the largest of all workers' values, which must not be negative. */
    double of(Worker worker, double value);

    /** Returns an instance that works through an array and a lock of this name. */
    static Maximum shared(KernelContext context, String name) {
        // Calls take three elements in turn: while one is written, the last may still be read, and the next is cleared.
        SharedDoubleArray maxima = context.dsm().doubleArray(name, 3);
        Lock lock = context.dsm().lock(name, context.consistency());
        return new Maximum() {
            private int turn;

            @Override
            public double of(Worker worker, double value) {
                int current = turn;
                turn = (turn + 1) % 3;
                lock.lock();
                try {
                    maxima.set(current, Math.max(maxima.get(current), value));
                    if (worker.index() == 0) maxima.set(turn, 0);
                } finally {
                    lock.unlock();
                }
                worker.barrier();
                return maxima.get(current);
            }
        };
    }
}
