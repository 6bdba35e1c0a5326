package io.pagewire.net;

import java.util.function.BooleanSupplier;

/**
 * All of one node's waiting, clocks and threads.
 *
 * <p>Protocol state has one owner at a time: the thread between {@link #enter} and {@link #exit}. A thread that has to
 * wait drives the {@link Machine} itself, so that a reply reaches it without a hand-off. Everything here keeps working
 * after the machine has finished.
 */
public interface Scheduler {
    /** A timeout that never passes. */
    long FOREVER = Long.MAX_VALUE;

    /** Returns monotonic time. Compare values by subtraction. */
    long nanoTime();

    /** Takes ownership of the protocol state. Not reentrant. */
    void enter();

    /** Sends what the owner queued, wakes the waiters whose conditions now hold, and gives up ownership. */
    void exit();

    /**
     * Waits, as the owner, until the condition holds. Ownership is given up meanwhile and held again on return. The
     * condition is evaluated by whichever thread is the owner, and must not throw. An interrupt stays pending.
     */
    void await(BooleanSupplier condition);

    /**
     * Like {@link #await(BooleanSupplier)}, with a timeout and interruption. Ownership is held on every way out.
     *
     * @return whether the condition holds
     */
    boolean await(BooleanSupplier condition, long timeoutNs) throws InterruptedException;

    /**
     * Takes in, as the owner, what has arrived. It is for a running thread that expects a request at any moment, which
     * it then answers far sooner than a thread that must be woken. Only the speed depends on it.
     */
    default void look() {}

    /**
     * Says, as the owner, that nobody is likely to need an answer between the caller's next wait and the one after it.
     * Arrivals may then be left unread for a moment. Only the speed depends on it.
     */
    default void expectNoRequests() {}

    /**
     * Marks a call that did without ownership. A loop of such calls may be waiting for something to arrive, or for
     * virtual time to pass. Not for the owner.
     */
    default void pass() {
        enter();
        exit();
    }

    /** Returns the identity of the calling thread. */
    Object currentThread();

    /** Starts an application thread on this node, which does not keep the JVM alive. Not for the owner. */
    void fork(String name, Runnable body);
}
