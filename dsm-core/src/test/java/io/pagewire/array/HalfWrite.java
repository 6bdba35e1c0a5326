package io.pagewire.array;

import io.pagewire.SharedLongArray;
import org.agrona.UnsafeApi;

/** An element's {@code set}, stopped after the check of its rights. */
public final class HalfWrite {
    private final PagedArray array;
    private final long index;
    private final long address;

    public HalfWrite(SharedLongArray array, long index) {
        this.array = (PagedArray) array;
        this.index = index;
        address = this.array.toStore(index, ElementType.LONG.shift());
    }

    public void finish(long value) {
        UnsafeApi.putLong(address, value);
        array.stored(index, ElementType.LONG.shift());
    }
}
