package io.pagewire.lock;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A thread in a lock's local queue; true once it has an outcome. */
public final class Waiter implements BooleanSupplier {
    /** How the wait ended. */
    public enum Outcome {
        WAITING,
        GRANTED,
        /** It was only trying, and somebody has the lock or is first in line. */
        BUSY,
        /** A node left while it held the lock. */
        ABANDONED
    }

    final Object thread;
    final boolean shared;
    final boolean trying;

    /** Whether the readers have been asked to give up their leases for this writer. */
    boolean askedReaders;

    /** What to do under the lock in place of holding it, for a thread that is gone. */
    @Nullable
    Runnable errand;

    /** How often a running thread has taken the lock while this one was being woken for it. */
    int timesOvertaken;

    private Outcome outcome = Outcome.WAITING;
    private int abandonedBy = LockState.NOBODY;

    Waiter(Object thread, boolean shared, boolean trying) {
        this.thread = thread;
        this.shared = shared;
        this.trying = trying;
    }

    @Override
    public boolean getAsBoolean() {
        return outcome != Outcome.WAITING;
    }

    public Outcome outcome() {
        return outcome;
    }

    public int abandonedBy() {
        return abandonedBy;
    }

    void end(Outcome how) {
        outcome = how;
    }

    void abandon(int node) {
        outcome = Outcome.ABANDONED;
        abandonedBy = node;
    }
}
