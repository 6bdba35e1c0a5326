package io.pagewire.node;

import io.pagewire.Consistency;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.lock.LockKind;
import io.pagewire.lock.LockState;
import io.pagewire.lock.Locks;
import io.pagewire.lock.Waiter;
import io.pagewire.lock.Waiter.Outcome;
import io.pagewire.wire.Name;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The blocking steps on one lock, in either mode. The caller is inside the {@link Monitor}. */
final class LockCalls {
    final Monitor monitor;
    final Protocols protocols;
    private final Locks locks;
    private final LockKind kind;
    private final Name name;
    private final Consistency consistency;
    private final long scope;
    private final BooleanSupplier settled;
    private @Nullable LockState state;

    LockCalls(Monitor monitor, Protocols protocols, LockKind kind, String name) {
        this(monitor, protocols, kind, name, Consistency.LAZY_RELEASE);
    }

    LockCalls(Monitor monitor, Protocols protocols, LockKind kind, String name, Consistency consistency) {
        this.monitor = monitor;
        this.protocols = protocols;
        this.locks = protocols.locks;
        this.kind = kind;
        this.name = Name.of(name);
        this.consistency = consistency;
        this.scope = this.name.wideHash();
        this.settled = protocols.coherence::isSettled;
    }

    LockState state() {
        if (state == null || state.isEvicted()) state = locks.find(kind, name);
        return state.inflated();
    }

    /** Takes the lock to the caller alone, if that needs no protocol, and returns it. From outside the monitor. */
    @Nullable
    LockState takeThin() {
        LockState lock = state;
        if (lock == null || consistency == Consistency.SCOPE || !lock.thin().tryTake(thread())) return null;
        monitor.scheduler().pass();
        return lock;
    }

    /** Gives up a hold that the protocol has not seen, and returns whether there was one. From outside the monitor. */
    boolean releaseThin() {
        LockState lock = state;
        return lock != null && lock.thin().tryRelease(thread());
    }

    /** Takes the lock, or if only trying, finds out that it would have to wait. An interrupt stays pending. */
    boolean acquire(boolean shared, boolean trying) {
        LockState lock = state();
        if (locks.takeAtOnce(lock, thread(), shared)) return entered(shared);
        Waiter waiter = locks.enqueue(lock, thread(), shared, trying);
        monitor.await(waiter);
        return (trying ? waiter.outcome() == Outcome.GRANTED : granted(lock, waiter)) && entered(shared);
    }

    boolean acquire(boolean shared, long timeoutNs) throws InterruptedException {
        LockState lock = state();
        if (locks.takeAtOnce(lock, thread(), shared)) return entered(shared);
        Waiter waiter = locks.enqueue(lock, thread(), shared, false);
        boolean ended;
        try {
            ended = monitor.await(waiter, timeoutNs);
        } catch (InterruptedException e) {
            locks.cancel(lock, waiter);
            throw e;
        }
        if (ended) return granted(lock, waiter) && entered(shared);
        locks.cancel(lock, waiter);
        // The time may have gone on the journey. A lock that is free is never refused.
        return acquire(shared, true);
    }

    /** Returns how many times the caller holds the lock, which must be at least once. */
    int requireHeld(boolean shared) {
        int holds = state().holdsOf(thread(), shared);
        if (holds == 0) throw new IllegalMonitorStateException("this thread does not hold " + state());
        return holds;
    }

    void release(boolean shared, int holds) {
        if (consistency == Consistency.SCOPE && state().holdsOf(thread(), shared) == holds) {
            protocols.coherence.scopes().exit(scope);
        }
        LockState lock = state();
        locks.release(lock, thread(), shared, holds);
        if (locks.countContestedRelease(lock)) {
            monitor.scheduler().look();
        } else if (consistency != Consistency.SCOPE && settled.getAsBoolean()) {
            // Notices for this lock may have come during a reader's hold, and a thin holder would not wait for them.
            locks.deflate(lock);
        }
    }

    Object thread() {
        return monitor.scheduler().currentThread();
    }

    private boolean entered(boolean shared) {
        LockState lock = state();
        lock.onHolderAwake();
        Consistency agreed = lock.agreeOn(consistency);
        if (agreed != consistency) {
            locks.release(lock, thread(), shared, 1);
            int rank = protocols.post.rank();
            throw new DsmException(
                    Reason.MISMATCH,
                    rank,
                    "rank " + rank + " took " + lock + " as " + consistency + ", but it is in use as " + agreed);
        }
        if (consistency == Consistency.SCOPE && lock.holdsOf(thread(), shared) == 1) {
            protocols.coherence.scopes().enter(scope);
        }
        monitor.await(settled);
        // Another thread may have closed the node, and passed the lock on, since it was granted.
        monitor.checkUsable();
        return true;
    }

    private static boolean granted(LockState lock, Waiter waiter) {
        if (waiter.outcome() == Outcome.GRANTED) return true;
        throw new DsmException(
                Reason.NODE_LEFT,
                waiter.abandonedBy(),
                "rank " + waiter.abandonedBy() + " has left while holding " + lock);
    }
}
