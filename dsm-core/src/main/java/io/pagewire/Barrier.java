package io.pagewire;

/** A meeting point for a fixed number of threads, wherever they run. It can be used again and again. */
public interface Barrier {
    /**
     * Waits until all parties have arrived. What any of them wrote before is visible to all of them afterwards. An
     * interrupt stays pending.
     *
     * @throws DsmException if the job fails, or a node that the barrier needs has left. As any thread could yet make up
     *     the number, that is concluded when nobody has arrived for the failure timeout, and a node has left that took
     *     part this time or last time or, at the first use, when all nodes that have not left are waiting.
     */
    void await();

    /** Returns the number of threads that meet here. */
    int parties();
}
