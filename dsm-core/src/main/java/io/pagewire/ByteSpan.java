package io.pagewire;

/** A window on a {@link SharedByteArray}, indexed from 0. See {@link Span}. */
public interface ByteSpan extends Span {
    /** Returns one element. */
    byte get(int index);

    /** Sets one element, if the span was opened for writing. */
    void set(int index, byte value);
}
