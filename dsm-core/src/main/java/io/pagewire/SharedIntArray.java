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

    /** Returns a copy of all elements. It throws {@link ArithmeticException} if no Java array is that long. */
    default int[] toArray() {
        int[] values = new int[Math.toIntExact(length())];
        get(0, values, 0, values.length);
        return values;
    }

    /** Sets every element. */
    default void fill(int value) {
        fill(0, length(), value);
    }

    /** Sets {@code count} elements, starting at {@code from}. */
    void fill(long from, long count, int value);

    /** Adds to an element atomically, and returns its old value. See {@link SharedArray} on atomic access. */
    int getAndAdd(long index, int delta);

    /** Sets an element atomically if it has the expected value, and returns whether it had. */
    boolean compareAndSet(long index, int expected, int value);
}
