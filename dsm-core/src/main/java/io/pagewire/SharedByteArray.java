package io.pagewire;

/** An array of {@code byte} that every node shares. See {@link SharedArray}. */
public interface SharedByteArray extends SharedArray {
    /** Returns one element. */
    byte get(long index);

    /** Sets one element. */
    void set(long index, byte value);

    /** Copies {@code count} elements, starting at {@code from}, to {@code into[offset]} and onward. */
    void get(long from, byte[] into, int offset, int count);

    /** Copies {@code count} values, starting at {@code values[offset]}, to the elements at {@code from} and onward. */
    void set(long from, byte[] values, int offset, int count);

    /** Opens {@code count} elements, starting at {@code from}, for reading. */
    ByteSpan read(long from, int count);

    /** Opens {@code count} elements, starting at {@code from}, for reading and writing. */
    ByteSpan write(long from, int count);

    /** Returns a copy of all elements. It throws {@link ArithmeticException} if no Java array is that long. */
    default byte[] toArray() {
        byte[] values = new byte[Math.toIntExact(length())];
        get(0, values, 0, values.length);
        return values;
    }

    /** Sets every element. */
    default void fill(byte value) {
        fill(0, length(), value);
    }

    /** Sets {@code count} elements, starting at {@code from}. */
    void fill(long from, long count, byte value);

    /** Adds to an element atomically, and returns its old value. See {@link SharedArray} on atomic access. */
    byte getAndAdd(long index, byte delta);

    /** Sets an element atomically if it has the expected value, and returns whether it had. */
    boolean compareAndSet(long index, byte expected, byte value);
}
