package io.pagewire.array;

import io.pagewire.SharedArray;
import io.pagewire.memory.Mapping;
import io.pagewire.memory.Pages;
import io.pagewire.memory.Pins;
import java.lang.ref.Reference;
import java.util.Objects;
import org.agrona.UnsafeApi;

/**
 * All that the array types have in common. The element paths take the element's shift as an argument, so that it is a
 * constant once they are inlined into a typed accessor.
 */
public abstract class PagedArray implements SharedArray {
    private final String name;
    private final ElementType type;
    private final long length;
    private final Pager pager;
    private final Mapping mapping;

    PagedArray(String name, ElementType type, long length, Pager pager) {
        this.name = name;
        this.type = type;
        this.length = length;
        this.pager = pager;
        this.mapping = pager.mapping();
    }

    public static PagedArray of(String name, ElementType type, long length, Pager pager) {
        return switch (type) {
            case DOUBLE -> new DoubleArray(name, length, pager);
            case FLOAT -> new FloatArray(name, length, pager);
            case LONG -> new LongArray(name, length, pager);
            case INT -> new IntArray(name, length, pager);
            case BYTE -> new ByteArray(name, length, pager);
        };
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final long length() {
        return length;
    }

    @Override
    public final String toString() {
        return type.describe(length) + " \"" + name + "\"";
    }

    /** Returns the address of an element that may now be loaded. {@link #loaded} follows the load. */
    final long toLoad(long index, int shift) {
        long offset = Objects.checkIndex(index, length) << shift;
        if (!mapping.canRead(offset >>> Pages.SHIFT)) fault(offset, false);
        return mapping.data() + offset;
    }

    final void loaded() {
        Reference.reachabilityFence(this);
    }

    /** Returns the address of an element that may now be stored. {@link #stored} follows the store. */
    final long toStore(long index, int shift) {
        long offset = Objects.checkIndex(index, length) << shift;
        if (!mapping.canWrite(offset >>> Pages.SHIFT)) fault(offset, true);
        return mapping.data() + offset;
    }

    final void stored(long index, int shift) {
        mapping.mark(index << shift >>> Pages.SHIFT);
    }

    final void copyOut(long from, Object into, int intoLength, int offset, int count) {
        checkCopy(from, intoLength, offset, count);
        prepare(from, count, false);
        UnsafeApi.copyMemory(null, address(from), into, heapOffset(offset), (long) count << type.shift());
        loaded();
    }

    final void copyIn(long from, Object values, int valuesLength, int offset, int count) {
        checkCopy(from, valuesLength, offset, count);
        prepare(from, count, true);
        UnsafeApi.copyMemory(values, heapOffset(offset), null, address(from), (long) count << type.shift());
        mapping.mark(firstPage(from), endPage(from, count));
    }

    /** Makes a range accessible. Its misses go out together. */
    final void prepare(long from, int count, boolean write) {
        int fromPage = firstPage(from);
        int toPage = endPage(from, count);
        if (!mapping.allows(fromPage, toPage, write ? Mapping.WRITE : Mapping.READ)) {
            pager.fault(fromPage, toPage, write);
        }
    }

    final long address(long index) {
        return mapping.data() + (index << type.shift());
    }

    final int firstPage(long from) {
        return (int) (from << type.shift() >>> Pages.SHIFT);
    }

    final int endPage(long from, int count) {
        return count == 0 ? firstPage(from) : firstPage(from + count - 1) + 1;
    }

    final Mapping mapping() {
        return mapping;
    }

    final Pins pins() {
        return pager.pins();
    }

    private void fault(long offset, boolean write) {
        int page = (int) (offset >>> Pages.SHIFT);
        pager.fault(page, page + 1, write);
    }

    private void checkCopy(long from, int heapLength, int offset, int count) {
        Objects.checkFromIndexSize(from, count, length);
        Objects.checkFromIndexSize(offset, count, heapLength);
    }

    private long heapOffset(int index) {
        return type.heapBaseOffset() + ((long) index << type.shift());
    }
}
