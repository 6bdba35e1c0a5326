package io.pagewire;

/** A thread of one node, from {@link Dsm#startThread}. */
public interface DsmThread {
    /**
     * Waits until the thread has ended. All that it did happens before the return.
     *
     * @throws DsmException if the job has failed, as it has if an exception escaped the thread
     */
    void join() throws InterruptedException;

    /** Returns whether the thread has yet to end. */
    boolean isAlive();
}
