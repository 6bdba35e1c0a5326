package io.pagewire;

/** A window on a {@link SharedFloatArray}, indexed from 0. See {@link Span}. */
public interface FloatSpan extends Span {
    /** Returns one element. */
    float get(int index);

    /** Sets one element, if the span was opened for writing. */
    void set(int index, float value);
}
