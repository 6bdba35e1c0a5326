package io.pagewire;

/** One of the cluster's threads in {@link Dsm#parallel}. */
public interface Worker {
    /** Returns this thread's number from 0. The threads of a node have consecutive numbers, in rank order. */
    int index();

    /** Returns the number of threads in the whole cluster. */
    int count();

    /** Returns this thread's part of {@code [from, to)}. Parts are consecutive and differ in length by at most one. */
    Range share(long from, long to);

    /** Waits for every thread of the cluster. What any of them wrote before is visible to all of them afterwards. */
    void barrier();

    /**
     * A {@link #barrier()} that also combines one value from each thread. Each node folds its threads' values from the
     * left, and then the nodes' are folded in rank order, so all threads get the same bits, in every run.
     */
    double allReduce(double value, Reduction reduction);

    /** See {@link #allReduce(double, Reduction)}. */
    long allReduce(long value, Reduction reduction);
}
