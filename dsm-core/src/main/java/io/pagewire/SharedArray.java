package io.pagewire;

/**
 * An array that every node shares, all zero at first. Any number of threads may use it. Pages that a node never touches
 * cost it no memory.
 *
 * <p>A program without data races sees what it would see on the threads of one JVM. Nodes may write neighbouring
 * elements at the same time. A racy read returns a value that some thread wrote, never a torn one.
 *
 * <p>A bad index or range throws {@link IndexOutOfBoundsException}, and use after {@link Dsm#close} throws {@link
 * IllegalStateException}.
 */
public interface SharedArray {
    /** Returns the name that identifies this array on every node. */
    String name();

    /** Returns the number of elements. */
    long length();
}
