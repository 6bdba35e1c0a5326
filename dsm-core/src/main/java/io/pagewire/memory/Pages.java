package io.pagewire.memory;

import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** The size of a page, and how one is copied while threads are using it. */
public final class Pages {
    public static final int SHIFT = 12;
    public static final int BYTES = 1 << SHIFT;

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

    public static void clear(long page) {
        for (int i = 0; i < BYTES; i += Long.BYTES) UnsafeApi.putLong(page + i, 0);
    }

    public static boolean isZero(long page) {
        for (int i = 0; i < BYTES; i += Long.BYTES) {
            if (UnsafeApi.getLong(page + i) != 0) return false;
        }
        return true;
    }
}
