package io.pagewire.array;

import io.pagewire.FloatSpan;
import io.pagewire.SharedFloatArray;
import org.agrona.UnsafeApi;

final class FloatArray extends PagedArray implements SharedFloatArray {
    private static final int SHIFT = ElementType.FLOAT.shift();

    FloatArray(String name, long length, Pager pager) {
        super(name, ElementType.FLOAT, length, pager);
    }

    @Override
    public float get(long index) {
        float value = UnsafeApi.getFloat(toLoad(index, SHIFT));
        loaded();
        return value;
    }

    @Override
    public void set(long index, float value) {
        UnsafeApi.putFloat(toStore(index, SHIFT), value);
        stored(index, SHIFT);
    }

    @Override
    public void get(long from, float[] into, int offset, int count) {
        copyOut(from, into, into.length, offset, count);
    }

    @Override
    public void set(long from, float[] values, int offset, int count) {
        copyIn(from, values, values.length, offset, count);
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
