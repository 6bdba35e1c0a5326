package io.pagewire.array;

import io.pagewire.DoubleSpan;
import io.pagewire.SharedDoubleArray;
import io.pagewire.memory.ElementType;
import org.agrona.UnsafeApi;

final class DoubleArray extends PagedArray implements SharedDoubleArray {
    private static final int SHIFT = ElementType.DOUBLE.shift();

    DoubleArray(String name, long length, Pager pager) {
        super(name, ElementType.DOUBLE, length, pager);
    }

    @Override
    public double get(long index) {
        return Double.longBitsToDouble(load(index, SHIFT));
    }

    @Override
    public void set(long index, double value) {
        store(index, SHIFT, Double.doubleToRawLongBits(value));
    }

    @Override
    public void get(long from, double[] into, int offset, int count) {
        copy(from, into, into.length, offset, count, false);
    }

    @Override
    public void set(long from, double[] values, int offset, int count) {
        copy(from, values, values.length, offset, count, true);
    }

    @Override
    public void fill(long from, long count, double value) {
        fillBits(from, count, Double.doubleToRawLongBits(value));
    }

    @Override
    public double getAndAdd(long index, double delta) {
        return Double.longBitsToDouble(addBits(index, Double.doubleToRawLongBits(delta)));
    }

    @Override
    public boolean compareAndSet(long index, double expected, double value) {
        return swapBits(index, Double.doubleToRawLongBits(expected), Double.doubleToRawLongBits(value));
    }

    @Override
    public DoubleSpan read(long from, int count) {
        return new Window(this, from, count, false);
    }

    @Override
    public DoubleSpan write(long from, int count) {
        return new Window(this, from, count, true);
    }

    private static final class Window extends PagedSpan implements DoubleSpan {
        Window(PagedArray array, long from, int count, boolean writable) {
            super(array, from, count, writable);
        }

        @Override
        public double get(int index) {
            double value = UnsafeApi.getDouble(toLoad(index, SHIFT));
            accessed();
            return value;
        }

        @Override
        public void set(int index, double value) {
            UnsafeApi.putDouble(toStore(index, SHIFT), value);
            accessed();
        }
    }
}
