package io.pagewire.array;

import io.pagewire.Span;
import io.pagewire.memory.Pin;
import java.lang.ref.Reference;
import java.util.Objects;
import org.agrona.BufferUtil;

/** All that the span types have in common. Nothing here changes inside a loop, so the compiler lifts every check. */
abstract class PagedSpan extends Pin implements Span {
    /**
     * Elements are addressed as if they lay behind a Java array's header. HotSpot 17 vectorises a loop only if all its
     * accesses have the same constant offset, so this lets one loop use spans and Java arrays.
     */
    private static final long HEADER_BYTES = BufferUtil.ARRAY_BASE_OFFSET;

    private final PagedArray array;
    private final long origin;
    private final int length;

    PagedSpan(PagedArray array, long from, int count, boolean writable) {
        super(
                array.mapping(),
                array.firstPage(Objects.checkFromIndexSize(from, count, array.length())),
                array.endPage(from, count),
                writable);
        this.array = array;
        this.origin = array.address(from) - HEADER_BYTES;
        this.length = count;
        array.pin(this, from, count, writable);
    }

    @Override
    public final int length() {
        return length;
    }

    @Override
    public final void close() {
        array.pins().remove(this);
    }

    /** Returns the address of an element. {@link #accessed} follows the access. */
    final long toLoad(int index, int shift) {
        if (!isOpen()) throw misuse("is closed");
        // HotSpot folds an offset into the addressing mode only if it can prove that the offset fits an int.
        int provablyShort = length & (Integer.MAX_VALUE >> shift);
        if (provablyShort == length) return at(Objects.checkIndex(index, provablyShort), shift);
        return at(Objects.checkIndex(index, length), shift);
    }

    private long at(int index, int shift) {
        return origin + (((long) index << shift) + HEADER_BYTES);
    }

    final long toStore(int index, int shift) {
        if (!isWritable()) throw misuse("was opened for reading only");
        return toLoad(index, shift);
    }

    final void accessed() {
        Reference.reachabilityFence(this);
    }

    private IllegalStateException misuse(String state) {
        return new IllegalStateException("this span of " + array + " " + state);
    }
}
