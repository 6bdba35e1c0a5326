package io.pagewire;

/** An array of {@code int} that every node shares. See {@link SharedArray}. */
public interface SharedIntArray extends SharedArray {
    /** Returns one element. */
    int get(long index);

    /** Sets one element. */
    void set(long index, int value);

    /** Copies {@code count} elements, starting at {@code from}, to {@code into[offset]} and onward. */
    void get(long from, int[] into, int offset, int count);

    /** Copies {@code count} values, starting at {@code values[offset]}, to the elements at {@code from} and onward. */
    void set(long from, int[] values, int offset, int count);

    /** Opens {@code count} elements, starting at {@code from}, for reading. */
    IntSpan read(long from, int count);

    /** Opens {@code count} elements, starting at {@code from}, for reading and writing. */
    IntSpan write(long from, int count);
}
