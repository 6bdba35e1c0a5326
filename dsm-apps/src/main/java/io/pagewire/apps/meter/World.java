package io.pagewire.apps.meter;

/** What rewritten code meets in place of the JVM's clock and exit. */
public interface World {
    /** Tells whether the calling thread lives in this world. Others meet the JVM itself. */
    boolean hasCaller();

    /** Ends the run with a message, and throws, if the calling thread does not. */
    void requireCaller();

    long nanoTime();

    void sleep(long ns) throws InterruptedException;

    /** Ends the caller's node, and does not return. Any thread may call this. */
    void exit(int status);

    /**
     * Hears that the caller has been going round a loop that only waits.
     *
     * @param isNew whether there has been progress since the last call
     */
    void onSpin(boolean isNew, boolean readsSharedMemory);
}
