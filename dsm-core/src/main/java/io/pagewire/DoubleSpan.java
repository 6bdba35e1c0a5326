package io.pagewire;

/** A window on a {@link SharedDoubleArray}, indexed from 0. See {@link Span}. */
public interface DoubleSpan extends Span {
    /** Returns one element. */
    double get(int index);

    /** Sets one element, if the span was opened for writing. */
    void set(int index, double value);
}
