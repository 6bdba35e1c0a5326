package io.pagewire.apps.meter;

import java.lang.reflect.Array;

/**
 * The count of the cycles that rewritten code has spent. It is one plain field, since simulated threads run one at a
 * time, and so a compiled loop can keep it in a register. The members are public for that code's sake.
 */
public final class Meter {
    public static long cycles;

    /** The processor time spent on loading and rewriting classes, which is no part of any program. */
    private static long loadingNs;

    private Meter() {}

    public static long loadingNs() {
        return loadingNs;
    }

    static void addLoadingNs(long ns) {
        loadingNs += ns;
    }

    /** Counts clearing, copying or comparing a whole array. */
    public static void passed(Object array) {
        if (array != null) passed(array, Array.getLength(array));
    }

    /** Counts clearing, copying or comparing some elements of an array. */
    public static void passed(Object array, int count) {
        if (array != null) passed(count, elementBytes(array.getClass().getComponentType()));
    }

    public static void passed(long count, int elementBytes) {
        cycles += Math.max(0, count) * elementBytes / Prices.BYTES_PER_CYCLE;
    }

    public static void sorted(Object array) {
        if (array != null) sorted(array, Array.getLength(array));
    }

    public static void sorted(Object unusedArray, int count) {
        if (count > 1) cycles += (long) Prices.SORT_STEP * count * (Integer.SIZE - Integer.numberOfLeadingZeros(count));
    }

    private static int elementBytes(Class<?> type) {
        if (type == double.class || type == long.class) return Long.BYTES;
        if (type == short.class || type == char.class) return Short.BYTES;
        return type == byte.class || type == boolean.class ? Byte.BYTES : Integer.BYTES;
    }
}
