package io.pagewire;

/**
 * An array that every node shares, all zero at first. Any number of threads may use it. Pages that a node never touches
 * cost it no memory.
 *
 * <p>A program without data races sees what it would see on the threads of one JVM. Nodes may write neighbouring
 * elements at the same time. A racy read returns a value that some thread wrote, never a torn one.
 *
 * <p>{@code getAndAdd} and {@code compareAndSet} are atomic against each other, and order memory as a volatile access
 * does. A plain access to the same element at the same time is a race.
 *
 * <p>A bad index or range throws {@link IndexOutOfBoundsException}, and use after {@link #free} or {@link Dsm#close}
 * throws {@link IllegalStateException}. An access that the node's memory budget has no room for throws {@link
 * DsmException}.
 */
public interface SharedArray {
    /** Returns the name that identifies this array on every node. */
    String name();

    /** Returns the number of elements. */
    long length();

    /** Starts fetching {@code count} elements from {@code from}, as far as the memory budget allows, and returns. */
    void prefetch(long from, long count);

    /**
     * Ends the array on every node and gives its memory back. Call it once no node needs the array, typically after a
     * barrier. One call is enough, and further calls on any node do nothing. The name can then be used for a new array.
     */
    void free();
}
