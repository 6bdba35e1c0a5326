package io.pagewire.apps.kernels.splash.barnes;

import io.pagewire.SharedDoubleArray;
import io.pagewire.SharedIntArray;

/** Records of equal width in an array, shared or ordinary. {@code A} is the Java array that they are copied through. */
record Table<A>(int width, Copy<A> reader, Copy<A> writer) {
    /** The form of a shared array's bulk {@code get} and {@code set}. */
    interface Copy<A> {
        void copy(long from, A values, int offset, int count);
    }

    static Table<double[]> of(SharedDoubleArray array, int width) {
        return new Table<>(width, array::get, array::set);
    }

    static Table<int[]> of(SharedIntArray array, int width) {
        return new Table<>(width, array::get, array::set);
    }

    static <A> Table<A> plain(A array, int width) {
        return new Table<>(
                width,
                (from, values, offset, count) -> System.arraycopy(array, (int) from, values, offset, count),
                (from, values, offset, count) -> System.arraycopy(values, offset, array, (int) from, count));
    }

    void get(int index, A into) {
        get(index, 1, into, 0);
    }

    void get(int first, int count, A into, int offset) {
        reader.copy((long) first * width, into, offset, count * width);
    }

    void set(int index, A values) {
        set(index, 1, values);
    }

    void set(int first, int count, A values) {
        writer.copy((long) first * width, values, 0, count * width);
    }
}
