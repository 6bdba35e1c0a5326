package io.pagewire.memory;

import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** The size of a page, and how one is copied while threads are using it. */
public final class Pages {
    public static final int SHIFT = 12;
    public static final int BYTES = 1 << SHIFT;

    static final long EACH_BYTE = 0x0101010101010101L;

    private static final OffHeap ZERO_PAGE = OffHeap.reserve(BYTES);

    /** The address of a page of zeros: the twin of every page that has none yet. Never written. */
    public static final long ZERO = ZERO_PAGE.address();

    static {
        clear(ZERO);
    }

    private Pages() {}

    /** Copies a page in whole words, each read once, so that no element is torn on a side that is live. */
    public static void copy(byte @Nullable [] fromBase, long from, byte @Nullable [] toBase, long to) {
        for (int i = 0; i < BYTES; i += Long.BYTES) {
            UnsafeApi.putLong(toBase, to + i, UnsafeApi.getLong(fromBase, from + i));
        }
    }

    /** Makes the system back a page whose contents do not matter. */
    public static void touch(long page) {
        UnsafeApi.putLong(page, 0);
    }

    public static void clear(long page) {
        for (int i = 0; i < BYTES; i += Long.BYTES) UnsafeApi.putLong(page + i, 0);
    }

    /** Sets elements, storing each in one piece. */
    public static void fill(long address, int count, int shift, long bits) {
        long word = shift == 3 ? bits : shift == 2 ? (bits & 0xffffffffL) * 0x100000001L : (bits & 0xff) * EACH_BYTE;
        long end = address + ((long) count << shift);
        long at = address;
        for (; at < end && at % Long.BYTES != 0; at += 1L << shift) ElementType.store(null, at, shift, bits);
        int words = (int) ((end - at) / Long.BYTES);
        for (int i = 0; i < words; i++) UnsafeApi.putLong(at + (long) i * Long.BYTES, word);
        for (at += (long) words * Long.BYTES; at < end; at += 1L << shift) ElementType.store(null, at, shift, bits);
    }

    /** Returns a bit for each of the 64 pages from {@code firstPage} that lies in a range. */
    public static long within(int firstPage, int fromPage, int toPage) {
        int low = Math.max(0, fromPage - firstPage);
        int high = Math.min(Long.SIZE, toPage - firstPage);
        return low < high ? (-1L << low) & (-1L >>> (Long.SIZE - high)) : 0;
    }

    public static boolean isZero(long page) {
        for (int i = 0; i < BYTES; i += Long.BYTES) {
            if (UnsafeApi.getLong(page + i) != 0) return false;
        }
        return true;
    }
}
