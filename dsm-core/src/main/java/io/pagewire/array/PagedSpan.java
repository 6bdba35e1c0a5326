package io.pagewire.array;

import io.pagewire.Span;
import io.pagewire.memory.Pin;
import java.lang.ref.Reference;
import java.util.Objects;

/** All that the span types have in common. Nothing here changes inside a loop, so the compiler lifts every check. */
abstract class PagedSpan extends Pin implements Span {
    private final PagedArray array;
    private final long address;
    private final int length;

    PagedSpan(PagedArray array, long from, int count, boolean writable) {
        super(
                array.mapping(),
                array.firstPage(Objects.checkFromIndexSize(from, count, array.length())),
                array.endPage(from, count),
                writable);
        this.array = array;
        this.address = array.address(from);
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
        if (provablyShort == length) return address + ((long) Objects.checkIndex(index, provablyShort) << shift);
        return address + ((long) Objects.checkIndex(index, length) << shift);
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
