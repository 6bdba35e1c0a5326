package io.pagewire.array;

import io.pagewire.IntSpan;
import io.pagewire.SharedIntArray;
import io.pagewire.memory.ElementType;
import org.agrona.UnsafeApi;

final class IntArray extends PagedArray implements SharedIntArray {
    private static final int SHIFT = ElementType.INT.shift();

    IntArray(String name, long length, Pager pager) {
        super(name, ElementType.INT, length, pager);
    }

    @Override
    public int get(long index) {
        return (int) load(index, SHIFT);
    }

    @Override
    public void set(long index, int value) {
        store(index, SHIFT, value);
    }

    @Override
    public void get(long from, int[] into, int offset, int count) {
        copy(from, into, into.length, offset, count, false);
    }

    @Override
    public void set(long from, int[] values, int offset, int count) {
        copy(from, values, values.length, offset, count, true);
    }

    @Override
    public void fill(long from, long count, int value) {
        fillBits(from, count, value);
    }

    @Override
    public int getAndAdd(long index, int delta) {
        return (int) addBits(index, delta);
    }

    @Override
    public boolean compareAndSet(long index, int expected, int value) {
        return swapBits(index, expected, value);
    }

    @Override
    public IntSpan read(long from, int count) {
        return new Window(this, from, count, false);
    }

    @Override
    public IntSpan write(long from, int count) {
        return new Window(this, from, count, true);
    }

    private static final class Window extends PagedSpan implements IntSpan {
        Window(PagedArray array, long from, int count, boolean writable) {
            super(array, from, count, writable);
        }

        @Override
        public int get(int index) {
            int value = UnsafeApi.getInt(toLoad(index, SHIFT));
            accessed();
            return value;
        }

        @Override
        public void set(int index, int value) {
            UnsafeApi.putInt(toStore(index, SHIFT), value);
            accessed();
        }
    }
}
