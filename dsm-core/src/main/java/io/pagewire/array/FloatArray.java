package io.pagewire.array;

import io.pagewire.FloatSpan;
import io.pagewire.SharedFloatArray;
import io.pagewire.memory.ElementType;
import org.agrona.UnsafeApi;

final class FloatArray extends PagedArray implements SharedFloatArray {
    private static final int SHIFT = ElementType.FLOAT.shift();

    FloatArray(String name, long length, Pager pager) {
        super(name, ElementType.FLOAT, length, pager);
    }

    @Override
    public float get(long index) {
        return Float.intBitsToFloat((int) load(index, SHIFT));
    }

    @Override
    public void set(long index, float value) {
        store(index, SHIFT, Float.floatToRawIntBits(value));
    }

    @Override
    public void get(long from, float[] into, int offset, int count) {
        copy(from, into, into.length, offset, count, false);
    }

    @Override
    public void set(long from, float[] values, int offset, int count) {
        copy(from, values, values.length, offset, count, true);
    }

    @Override
    public void fill(long from, long count, float value) {
        fillBits(from, count, Float.floatToRawIntBits(value));
    }

    @Override
    public float getAndAdd(long index, float delta) {
        return Float.intBitsToFloat((int) addBits(index, Float.floatToRawIntBits(delta)));
    }

    @Override
    public boolean compareAndSet(long index, float expected, float value) {
        return swapBits(index, Float.floatToRawIntBits(expected), Float.floatToRawIntBits(value));
    }

    @Override
    public FloatSpan read(long from, int count) {
        return new Window(this, from, count, false);
    }

    @Override
    public FloatSpan write(long from, int count) {
        return new Window(this, from, count, true);
    }

    private static final class Window extends PagedSpan implements FloatSpan {
        Window(PagedArray array, long from, int count, boolean writable) {
            super(array, from, count, writable);
        }

        @Override
        public float get(int index) {
            float value = UnsafeApi.getFloat(toLoad(index, SHIFT));
            accessed();
            return value;
        }

        @Override
        public void set(int index, float value) {
            UnsafeApi.putFloat(toStore(index, SHIFT), value);
            accessed();
        }
    }
}
