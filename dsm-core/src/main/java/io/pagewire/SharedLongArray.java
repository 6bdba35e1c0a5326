package io.pagewire;

/** An array of {@code long} that every node shares. See {@link SharedArray}. */
public interface SharedLongArray extends SharedArray {
    /** Returns one element. */
    long get(long index);

    /** Sets one element. */
    void set(long index, long value);

    /** Copies {@code count} elements, starting at {@code from}, to {@code into[offset]} and onward. */
    void get(long from, long[] into, int offset, int count);

    /** Copies {@code count} values, starting at {@code values[offset]}, to the elements at {@code from} and onward. */
    void set(long from, long[] values, int offset, int count);

    /** Opens {@code count} elements, starting at {@code from}, for reading. */
    LongSpan read(long from, int count);

    /** Opens {@code count} elements, starting at {@code from}, for reading and writing. */
    LongSpan write(long from, int count);

    /** Returns a copy of all elements. It throws {@link ArithmeticException} if no Java array is that long. */
    default long[] toArray() {
        long[] values = new long[Math.toIntExact(length())];
        get(0, values, 0, values.length);
        return values;
    }

    /** Sets every element. */
    default void fill(long value) {
        fill(0, length(), value);
    }

    /** Sets {@code count} elements, starting at {@code from}. */
    void fill(long from, long count, long value);

    /** Adds to an element atomically, and returns its old value. See {@link SharedArray} on atomic access. */
    long getAndAdd(long index, long delta);

    /** Sets an element atomically if it has the expected value, and returns whether it had. */
    boolean compareAndSet(long index, long expected, long value);
}
