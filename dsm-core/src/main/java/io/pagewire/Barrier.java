package io.pagewire;

/** A meeting point for a fixed number of threads, wherever they run. It can be used again and again. */
public interface Barrier {
    /**
     * Waits until all parties have arrived. What any of them wrote before is visible to all of them afterwards. An
     * interrupt stays pending.
     *
     * @throws DsmException if the job fails, or a node that the barrier needs has left
     */
    void await();

    /** Returns the number of threads that meet here. */
    int parties();
}
