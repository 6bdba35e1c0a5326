package io.pagewire.net.sim;

import java.util.concurrent.locks.LockSupport;

/** One real thread's permission to run. Passing it also publishes all that the giver wrote. */
final class Baton {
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
    boolean take() {
        boolean wasInterrupted = false;
        while (!isGiven) {
            LockSupport.park(this);
            wasInterrupted |= Thread.interrupted();
        }
        isGiven = false;
        return wasInterrupted;
    }
}
