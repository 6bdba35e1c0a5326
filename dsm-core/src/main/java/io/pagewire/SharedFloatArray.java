package io.pagewire;

/** An array of {@code float} that every node shares. See {@link SharedArray}. */
public interface SharedFloatArray extends SharedArray {
    /** Returns one element. */
    float get(long index);

    /** Sets one element. */
    void set(long index, float value);

    /** Copies {@code count} elements, starting at {@code from}, to {@code into[offset]} and onward. */
    void get(long from, float[] into, int offset, int count);

    /** Copies {@code count} values, starting at {@code values[offset]}, to the elements at {@code from} and onward. */
    void set(long from, float[] values, int offset, int count);

    /** Opens {@code count} elements, starting at {@code from}, for reading. */
    FloatSpan read(long from, int count);

    /** Opens {@code count} elements, starting at {@code from}, for reading and writing. */
    FloatSpan write(long from, int count);
}
