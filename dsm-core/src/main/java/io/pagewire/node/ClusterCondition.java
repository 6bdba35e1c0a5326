package io.pagewire.node;

import io.pagewire.lock.Conditions;
import io.pagewire.net.Scheduler;
import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.BooleanSupplier;

/** A condition behind Java's interface. It behaves as those of a {@code ReentrantLock} do. */
final class ClusterCondition implements Condition {
    private enum Wake {
        SIGNALLED,
        TIMED_OUT,
        INTERRUPTED
    }

    private final LockCalls lock;
    private final Monitor monitor;
    private final Conditions conditions;
    private final String key;

    ClusterCondition(LockCalls lock, String key) {
        this.lock = lock;
        this.monitor = lock.monitor;
        this.conditions = lock.protocols.locks.conditions();
        this.key = key;
    }

    @Override
    public void await() throws InterruptedException {
        sleepInterruptibly(Scheduler.FOREVER);
    }

    @Override
    public void awaitUninterruptibly() {
        sleep(Scheduler.FOREVER, false);
    }

    @Override
    public long awaitNanos(long timeoutNs) throws InterruptedException {
        long startNs = monitor.scheduler().nanoTime();
        sleepInterruptibly(timeoutNs);
        return Math.max(0, timeoutNs) - (monitor.scheduler().nanoTime() - startNs);
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return sleepInterruptibly(unit.toNanos(time));
    }

    @Override
    @SuppressWarnings("JavaUtilDate") // The interface's choice.
    public boolean awaitUntil(Date deadline) throws InterruptedException {
        return sleepInterruptibly(
                TimeUnit.MILLISECONDS.toNanos(Math.max(0, deadline.getTime()) - new Date().getTime()));
    }

    @Override
    public void signal() {
        signal(false);
    }

    @Override
    public void signalAll() {
        signal(true);
    }

    private void signal(boolean all) {
        monitor.enter();
        try {
            lock.requireHeld(false);
            conditions.signal(lock.state(), key, all);
        } finally {
            monitor.exit();
        }
    }

    private boolean sleepInterruptibly(long timeoutNs) throws InterruptedException {
        if (Thread.interrupted()) throw new InterruptedException();
        Wake wake = sleep(Math.max(0, timeoutNs), true);
        if (wake == Wake.INTERRUPTED) throw new InterruptedException();
        return wake == Wake.SIGNALLED;
    }

    private Wake sleep(long timeoutNs, boolean interruptible) {
        monitor.enter();
        try {
            int holds = lock.requireHeld(false);
            if (lock.state().holdsOf(lock.thread(), true) > 0) {
                throw new IllegalMonitorStateException(
                        "a thread that also holds the read lock could never be signalled");
            }
            Conditions.Sleep sleep = conditions.enqueue(lock.state(), key);
            lock.release(false, holds);
            boolean interrupted = !waitUntil(sleep, timeoutNs, interruptible);
            lock.acquire(false, false);
            lock.protocols.locks.restoreHolds(lock.state(), holds);
            // Only the queue in the token can say which came first. A signal that was spent on this thread counts.
            if (!conditions.withdraw(lock.state(), sleep)) return interrupted ? Wake.INTERRUPTED : Wake.TIMED_OUT;
            if (interrupted) Thread.currentThread().interrupt();
            return Wake.SIGNALLED;
        } finally {
            monitor.exit();
        }
    }

    /** Returns false if the wait was interrupted. */
    private boolean waitUntil(BooleanSupplier awake, long timeoutNs, boolean interruptible) {
        if (!interruptible) {
            monitor.await(awake);
            return true;
        }
        try {
            monitor.await(awake, timeoutNs);
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }
}
