package io.pagewire.net.sim;

import java.util.concurrent.locks.LockSupport;

/** One real thread's permission to run. Passing it also publishes all that the giver wrote. */
final class Baton {
    /** The baton often comes straight back, and a thread that yields is far cheaper to resume than one that parks. */
    private static final int YIELDS = 50;

    private final Thread thread;
    private volatile boolean isGiven;

    Baton(Thread thread) {
        this.thread = thread;
    }

    void give() {
        isGiven = true;
        LockSupport.unpark(thread);
    }

    /** Waits for the baton, and returns whether an interrupt had to be cleared for that. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding changes only the speed.
    boolean take() {
        boolean wasInterrupted = false;
        for (int i = 0; i < YIELDS && !isGiven; i++) Thread.yield();
        while (!isGiven) {
            LockSupport.park(this);
            wasInterrupted |= Thread.interrupted();
        }
        isGiven = false;
        return wasInterrupted;
    }
}
