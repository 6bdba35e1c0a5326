package io.pagewire.array;

import io.pagewire.LongSpan;
import io.pagewire.SharedLongArray;
import io.pagewire.memory.ElementType;
import org.agrona.UnsafeApi;

final class LongArray extends PagedArray implements SharedLongArray {
    private static final int SHIFT = ElementType.LONG.shift();

    LongArray(String name, long length, Pager pager) {
        super(name, ElementType.LONG, length, pager);
    }

    @Override
    public long get(long index) {
        return load(index, SHIFT);
    }

    @Override
    public void set(long index, long value) {
        store(index, SHIFT, value);
    }

    @Override
    public void get(long from, long[] into, int offset, int count) {
        copy(from, into, into.length, offset, count, false);
    }

    @Override
    public void set(long from, long[] values, int offset, int count) {
        copy(from, values, values.length, offset, count, true);
    }

    @Override
    public void fill(long from, long count, long value) {
        fillBits(from, count, value);
    }

    @Override
    public long getAndAdd(long index, long delta) {
        return addBits(index, delta);
    }

    @Override
    public boolean compareAndSet(long index, long expected, long value) {
        return swapBits(index, expected, value);
    }

    @Override
    public LongSpan read(long from, int count) {
        return new Window(this, from, count, false);
    }

    @Override
    public LongSpan write(long from, int count) {
        return new Window(this, from, count, true);
    }

    private static final class Window extends PagedSpan implements LongSpan {
        Window(PagedArray array, long from, int count, boolean writable) {
            super(array, from, count, writable);
        }

        @Override
        public long get(int index) {
            long value = UnsafeApi.getLong(toLoad(index, SHIFT));
            accessed();
            return value;
        }

        @Override
        public void set(int index, long value) {
            UnsafeApi.putLong(toStore(index, SHIFT), value);
            accessed();
        }
    }
}
