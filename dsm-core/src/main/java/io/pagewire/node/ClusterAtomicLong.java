package io.pagewire.node;

import io.pagewire.SharedAtomicLong;
import io.pagewire.lock.LockState;
import io.pagewire.net.Scheduler;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.function.LongUnaryOperator;

/** An atomic: a read-write lock whose token carries the value, held for the length of one call. */
final class ClusterAtomicLong implements SharedAtomicLong {
    private enum Change {
        ADD,
        SET,
        SET_IF_EXPECTED
    }

    private final LockCalls calls;
    private final Monitor monitor;
    private final Lock exclusive;

    ClusterAtomicLong(LockCalls calls) {
        this.calls = calls;
        this.monitor = calls.monitor;
        exclusive = new ClusterLock(calls, false);
    }

    @Override
    public long get() {
        LockState thin = calls.takeThin();
        if (thin != null) {
            long value = thin.value();
            releaseThin();
            return value;
        }
        monitor.enter();
        try {
            return read();
        } finally {
            monitor.exit();
        }
    }

    @Override
    public long getAndAdd(long delta) {
        return change(Change.ADD, 0, delta);
    }

    @Override
    public long getAndSet(long value) {
        return change(Change.SET, 0, value);
    }

    @Override
    public long compareAndExchange(long expected, long value) {
        return change(Change.SET_IF_EXPECTED, expected, value);
    }

    @Override
    public long getAndUpdate(LongUnaryOperator update) {
        return update(update, false);
    }

    @Override
    public long updateAndGet(LongUnaryOperator update) {
        return update(update, true);
    }

    @Override
    public long awaitChange(long seen) throws InterruptedException {
        return awaitChange(seen, Scheduler.FOREVER, TimeUnit.NANOSECONDS);
    }

    @Override
    public long awaitChange(long seen, long timeout, TimeUnit unit) throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
        monitor.enter();
        try {
            long startNs = monitor.scheduler().nanoTime();
            while (true) {
                long value = read();
                long leftNs = Math.max(0, unit.toNanos(timeout))
                        - (monitor.scheduler().nanoTime() - startNs);
                if (value != seen || leftNs <= 0) return value;
                // No other node can write without first calling in this one's lease.
                LockState lock = calls.state();
                lock.addWatchers(1);
                try {
                    monitor.await(() -> !lock.hasLease() || lock.value() != seen, leftNs);
                } finally {
                    lock.addWatchers(-1);
                }
            }
        } finally {
            monitor.exit();
        }
    }

    @Override
    public String toString() {
        return Long.toString(get());
    }

    private long read() {
        calls.acquire(true, false);
        long value = calls.state().value();
        calls.release(true, 1);
        return value;
    }

    private long change(Change change, long expected, long operand) {
        LockState thin = calls.takeThin();
        if (thin != null) {
            long old = apply(change, expected, operand, thin);
            releaseThin();
            return old;
        }
        monitor.enter();
        try {
            calls.acquire(false, false);
            long old = apply(change, expected, operand, calls.state());
            calls.release(false, 1);
            return old;
        } finally {
            monitor.exit();
        }
    }

    /** Throws if the node was closed meanwhile, as the token may then have left without the change. */
    private void releaseThin() {
        if (calls.releaseThin()) return;
        monitor.enter();
        try {
            calls.release(false, 1);
        } finally {
            monitor.exit();
        }
    }

    private static long apply(Change change, long expected, long operand, LockState held) {
        long old = held.value();
        if (change != Change.SET_IF_EXPECTED || old == expected) {
            held.setValue(change == Change.ADD ? old + operand : operand);
        }
        return old;
    }

    /** The function is the program's, so it runs outside the monitor. */
    private long update(LongUnaryOperator update, boolean returnNew) {
        exclusive.lock();
        try {
            long old = getAndAdd(0);
            long value = update.applyAsLong(old);
            set(value);
            return returnNew ? value : old;
        } finally {
            exclusive.unlock();
        }
    }
}
