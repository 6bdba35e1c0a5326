package io.pagewire;

/**
 * A window on a shared array whose pages are checked once, when it opens. After that it is as fast as a Java array.
 *
 * <p>Opening a span is no access, so write spans may overlap. A span stays coherent across locks and barriers while it
 * is open, at a cost that grows with its length. Any thread may use it. Use after {@link #close}, or {@code set} on a
 * read span, throws {@link IllegalStateException}.
 */
public interface Span extends AutoCloseable {
    /** Returns the number of elements. */
    int length();

    /** Closes the span. Closing it again does nothing. */
    @Override
    void close();
}
