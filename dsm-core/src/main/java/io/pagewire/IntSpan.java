package io.pagewire;

/** A window on a {@link SharedIntArray}, indexed from 0. See {@link Span}. */
public interface IntSpan extends Span {
    /** Returns one element. */
    int get(int index);

    /** Sets one element, if the span was opened for writing. */
    void set(int index, int value);
}
