package io.pagewire.array;

import io.pagewire.IntSpan;
import io.pagewire.SharedIntArray;
import org.agrona.UnsafeApi;

final class IntArray extends PagedArray implements SharedIntArray {
    private static final int SHIFT = ElementType.INT.shift();

    IntArray(String name, long length, Pager pager) {
        super(name, ElementType.INT, length, pager);
    }

    @Override
    public int get(long index) {
        int value = UnsafeApi.getInt(toLoad(index, SHIFT));
        loaded();
        return value;
    }

    @Override
    public void set(long index, int value) {
        UnsafeApi.putInt(toStore(index, SHIFT), value);
        stored(index, SHIFT);
    }

    @Override
    public void get(long from, int[] into, int offset, int count) {
        copyOut(from, into, into.length, offset, count);
    }

    @Override
    public void set(long from, int[] values, int offset, int count) {
        copyIn(from, values, values.length, offset, count);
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
