package io.pagewire;

/** An array of {@code double} that every node shares. See {@link SharedArray}. */
public interface SharedDoubleArray extends SharedArray {
    /** Returns one element. */
    double get(long index);

    /** Sets one element. */
    void set(long index, double value);

    /** Copies {@code count} elements, starting at {@code from}, to {@code into[offset]} and onward. */
    void get(long from, double[] into, int offset, int count);

    /** Copies {@code count} values, starting at {@code values[offset]}, to the elements at {@code from} and onward. */
    void set(long from, double[] values, int offset, int count);

    /** Opens {@code count} elements, starting at {@code from}, for reading. */
    DoubleSpan read(long from, int count);

    /** Opens {@code count} elements, starting at {@code from}, for reading and writing. */
    DoubleSpan write(long from, int count);

    /** Returns a copy of all elements. It throws {@link ArithmeticException} if no Java array is that long. */
    default double[] toArray() {
        double[] values = new double[Math.toIntExact(length())];
        get(0, values, 0, values.length);
        return values;
    }

    /** Sets every element. */
    default void fill(double value) {
        fill(0, length(), value);
    }

    /** Sets {@code count} elements, starting at {@code from}. */
    void fill(long from, long count, double value);

    /** Adds to an element atomically, and returns its old value. See {@link SharedArray} on atomic access. */
    double getAndAdd(long index, double delta);

    /** Sets an element atomically if it has the bits of the expected value, and returns whether it had. */
    boolean compareAndSet(long index, double expected, double value);
}
