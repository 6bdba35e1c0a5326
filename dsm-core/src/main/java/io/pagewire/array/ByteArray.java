package io.pagewire.array;

import io.pagewire.ByteSpan;
import io.pagewire.SharedByteArray;
import io.pagewire.memory.ElementType;
import org.agrona.UnsafeApi;

final class ByteArray extends PagedArray implements SharedByteArray {
    private static final int SHIFT = ElementType.BYTE.shift();

    ByteArray(String name, long length, Pager pager) {
        super(name, ElementType.BYTE, length, pager);
    }

    @Override
    public byte get(long index) {
        return (byte) load(index, SHIFT);
    }

    @Override
    public void set(long index, byte value) {
        store(index, SHIFT, value);
    }

    @Override
    public void get(long from, byte[] into, int offset, int count) {
        copy(from, into, into.length, offset, count, false);
    }

    @Override
    public void set(long from, byte[] values, int offset, int count) {
        copy(from, values, values.length, offset, count, true);
    }

    @Override
    public void fill(long from, long count, byte value) {
        fillBits(from, count, value);
    }

    @Override
    public byte getAndAdd(long index, byte delta) {
        return (byte) addBits(index, delta);
    }

    @Override
    public boolean compareAndSet(long index, byte expected, byte value) {
        return swapBits(index, expected, value);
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
