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

    /** Returns a copy of all elements. It throws {@link ArithmeticException} if no Java array is that long. */
    default float[] toArray() {
        float[] values = new float[Math.toIntExact(length())];
        get(0, values, 0, values.length);
        return values;
    }

    /** Sets every element. */
    default void fill(float value) {
        fill(0, length(), value);
    }

    /** Sets {@code count} elements, starting at {@code from}. */
    void fill(long from, long count, float value);

    /** Adds to an element atomically, and returns its old value. See {@link SharedArray} on atomic access. */
    float getAndAdd(long index, float delta);

    /** Sets an element atomically if it has the bits of the expected value, and returns whether it had. */
    boolean compareAndSet(long index, float expected, float value);
}
