package io.pagewire.array;

import io.pagewire.Reduction;
import io.pagewire.SharedArray;
import io.pagewire.memory.ElementType;
import io.pagewire.memory.Mapping;
import io.pagewire.memory.Pages;
import io.pagewire.memory.Pin;
import io.pagewire.memory.Pins;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * All that the array types have in common. The element paths take the element's shift as an argument, so that it is a
 * constant once they are inlined into a typed accessor.
 */
public abstract class PagedArray implements SharedArray {
    /** Copies and fills work through this much at a time, so that they need not fit the memory budget as a whole. */
    private static final int SLICE_BYTES = 256 * 1024;

    private final String name;
    private final ElementType type;
    private final long length;
    private final Pager pager;
    private final Trap trap;
    private final Mapping mapping;
    private final long data;
    private final long rights;
    private final long cards;

    PagedArray(String name, ElementType type, long length, Pager pager) {
        this.name = name;
        this.type = type;
        this.length = length;
        this.pager = pager;
        trap = new Trap(pager);
        mapping = pager.mapping();
        data = mapping.data();
        rights = mapping.rights();
        cards = mapping.cards();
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
    public final void prefetch(long from, long count) {
        Objects.checkFromIndexSize(from, count, length);
        pager.prefetch(firstPage(from), endPage(from, count));
    }

    @Override
    public final void free() {
        pager.free();
    }

    @Override
    public final String toString() {
        return type.describe(length) + " \"" + name + "\"";
    }

    final long load(long index, int shift) {
        long page = Objects.checkIndex(index, length) >>> (Pages.SHIFT - shift);
        if (!Mapping.canRead(rights, page)) return trap.load(index);
        long bits = ElementType.load(null, data + (index << shift), shift);
        Reference.reachabilityFence(this);
        return bits;
    }

    final void store(long index, int shift, long bits) {
        long page = Objects.checkIndex(index, length) >>> (Pages.SHIFT - shift);
        if (Mapping.canWrite(rights, page)) storeChecked(index, page, shift, bits);
        else trap.store(index, bits);
    }

    /** The part of a store that can come at any time after the check of its rights. */
    final void storeChecked(long index, long page, int shift, long bits) {
        long table = rights;
        Mapping.store(data, cards, index, shift, bits);
        if (!Mapping.canStillWrite(table, page)) pins().noteLateStore();
        Reference.reachabilityFence(this);
    }

    /** Copies between this array and a Java array of the same type, which is the source if {@code write}. */
    final void copy(long from, Object heap, int heapLength, int offset, int count, boolean write) {
        Objects.checkFromIndexSize(from, count, length);
        Objects.checkFromIndexSize(offset, count, heapLength);
        for (int done = 0; done < count; ) {
            int slice = sliceAt(from + done, count - done);
            long bytes = (long) slice << type.shift();
            Pin pin = begin(from + done, slice, count - done, write);
            if (write) {
                UnsafeApi.copyMemory(heap, type.heapOffset(offset + done), null, address(from + done), bytes);
            } else {
                UnsafeApi.copyMemory(null, address(from + done), heap, type.heapOffset(offset + done), bytes);
            }
            end(pin, from + done, slice, write);
            done += slice;
        }
    }

    final void fillBits(long from, long count, long bits) {
        Objects.checkFromIndexSize(from, count, length);
        for (long done = 0; done < count; ) {
            int slice = sliceAt(from + done, count - done);
            Pin pin = begin(from + done, slice, 0, true);
            Pages.fill(address(from + done), slice, type.shift(), bits);
            end(pin, from + done, slice, true);
            done += slice;
        }
    }

    final long addBits(long index, long delta) {
        Lock lock = lock(index);
        try {
            long old = load(index, type.shift());
            store(index, type.shift(), type.combine(Reduction.SUM, old, delta));
            return old;
        } finally {
            lock.unlock();
        }
    }

    final boolean swapBits(long index, long expected, long bits) {
        Lock lock = lock(index);
        try {
            boolean matches = load(index, type.shift()) == expected;
            if (matches) store(index, type.shift(), bits);
            return matches;
        } finally {
            lock.unlock();
        }
    }

    /** Pins a range and makes it accessible. Its misses go out together. */
    final void pin(Pin pin, long from, int count, boolean write) {
        pins().add(pin);
        int fromPage = firstPage(from);
        int toPage = endPage(from, count);
        if (mapping.allows(fromPage, toPage, write ? Mapping.GUARDED_WRITE : Mapping.GUARDED_READ)) return;
        try {
            pager.fault(fromPage, toPage, write);
        } catch (RuntimeException | Error e) {
            pins().remove(pin);
            throw e;
        }
    }

    final long address(long index) {
        return data + (index << type.shift());
    }

    final int firstPage(long from) {
        return (int) (from << type.shift() >>> Pages.SHIFT);
    }

    final int endPage(long from, long count) {
        return count == 0 ? firstPage(from) : firstPage(from + count - 1) + 1;
    }

    final Mapping mapping() {
        return mapping;
    }

    final Pins pins() {
        return pager.pins();
    }

    private Lock lock(long index) {
        Lock lock = pager.lockOf(firstPage(Objects.checkIndex(index, length)));
        lock.lock();
        return lock;
    }

    private int sliceAt(long from, long left) {
        int most = SLICE_BYTES >> type.shift();
        return (int) Math.min(left, most - (from & (most - 1)));
    }

    /** Readies a slice, and fetches on into what the caller will need next. Returns the pin that this took, if any. */
    private @Nullable Pin begin(long from, int count, int needed, boolean write) {
        if (mapping.allows(firstPage(from), endPage(from, count), write ? Mapping.WRITE : Mapping.READ)) return null;
        Pin pin = new Pin(mapping, firstPage(from), endPage(from, count), write);
        pin(pin, from, count, write);
        if (needed > count) prefetch(from, Math.min(needed, (8L * SLICE_BYTES) >> type.shift()));
        return pin;
    }

    private void end(@Nullable Pin pin, long from, int count, boolean write) {
        if (pin != null) {
            pins().remove(pin);
        } else if (write) {
            mapping.mark(firstPage(from), endPage(from, count));
            VarHandle.fullFence();
            if (!mapping.allows(firstPage(from), endPage(from, count), Mapping.WRITE)) pins().noteLateStore();
        }
        Reference.reachabilityFence(this);
    }
}
