package io.pagewire;

/** A window on a {@link SharedLongArray}, indexed from 0. See {@link Span}. */
public interface LongSpan extends Span {
    /** Returns one element. */
    long get(int index);

    /** Sets one element, if the span was opened for writing. */
    void set(int index, long value);
}
