package io.pagewire.array;

import io.pagewire.ByteSpan;
import io.pagewire.SharedByteArray;
import org.agrona.UnsafeApi;

final class ByteArray extends PagedArray implements SharedByteArray {
    private static final int SHIFT = ElementType.BYTE.shift();

    ByteArray(String name, long length, Pager pager) {
        super(name, ElementType.BYTE, length, pager);
    }

    @Override
    public byte get(long index) {
        byte value = UnsafeApi.getByte(toLoad(index, SHIFT));
        loaded();
        return value;
    }

    @Override
    public void set(long index, byte value) {
        UnsafeApi.putByte(toStore(index, SHIFT), value);
        stored(index, SHIFT);
    }

    @Override
    public void get(long from, byte[] into, int offset, int count) {
        copyOut(from, into, into.length, offset, count);
    }

    @Override
    public void set(long from, byte[] values, int offset, int count) {
        copyIn(from, values, values.length, offset, count);
    }

    @Override
    public ByteSpan read(long from, int count) {
        return new Window(this, from, count, false);
    }

    @Override
    public ByteSpan write(long from, int count) {
        return new Window(this, from, count, true);
    }

    private static final class Window extends PagedSpan implements ByteSpan {
        Window(PagedArray array, long from, int count, boolean writable) {
            super(array, from, count, writable);
        }

        @Override
        public byte get(int index) {
            byte value = UnsafeApi.getByte(toLoad(index, SHIFT));
            accessed();
            return value;
        }

        @Override
        public void set(int index, byte value) {
            UnsafeApi.putByte(toStore(index, SHIFT), value);
            accessed();
        }
    }
}
