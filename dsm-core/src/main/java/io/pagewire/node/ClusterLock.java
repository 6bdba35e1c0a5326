package io.pagewire.node;

import io.pagewire.net.Scheduler;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/** A lock, or one side of a read-write lock, behind Java's interface. */
final class ClusterLock implements Lock {
    private final LockCalls calls;
    private final Monitor monitor;
    private final boolean shared;

    ClusterLock(LockCalls calls, boolean shared) {
        this.calls = calls;
        this.monitor = calls.monitor;
        this.shared = shared;
    }

    @Override
    public void lock() {
        acquire(false);
    }

    @Override
    public boolean tryLock() {
        return acquire(true);
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        acquireWithin(Scheduler.FOREVER);
    }

    @Override
    public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        return acquireWithin(Math.max(0, unit.toNanos(time)));
    }

    /** Throws nothing once a failure has taken the lock away: from a {@code finally}, that would hide the cause. */
    @Override
    public void unlock() {
        if (!shared && calls.releaseThin()) return;
        boolean usable = monitor.enterAnyway();
        try {
            if (!usable || (calls.state().isAbandoned() && calls.state().holdsOf(calls.thread(), shared) == 0)) return;
            calls.requireHeld(shared);
            calls.release(shared, 1);
        } finally {
            monitor.exit();
        }
    }

    @Override
    public Condition newCondition() {
        return condition("");
    }

    boolean belongsTo(Monitor node) {
        return monitor == node;
    }

    Condition condition(String key) {
        if (shared) throw new UnsupportedOperationException("a read lock has no conditions");
        return new ClusterCondition(calls, key);
    }

    private boolean acquire(boolean trying) {
        if (!shared && calls.takeThin() != null) return true;
        monitor.enter();
        try {
            return calls.acquire(shared, trying);
        } finally {
            monitor.exit();
        }
    }

    private boolean acquireWithin(long timeoutNs) throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
        if (!shared && calls.takeThin() != null) return true;
        monitor.enter();
        try {
            return calls.acquire(shared, timeoutNs);
        } finally {
            monitor.exit();
        }
    }
}
