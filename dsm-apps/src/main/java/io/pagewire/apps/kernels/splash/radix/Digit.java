package io.pagewire.apps.kernels.splash.radix;

import java.util.Arrays;

/**
 * A run of a key's bits.
 *
 * @param shift the number of bits below it
 * @param radix the number of its values, a power of 2
 */
public record Digit(int shift, int radix) {
    /**
     * So many keys at a time are first ordered in a buffer that fits the cache, and then copied in runs. That is faster
     * than storing each key in its place, in a Java array as in a shared one.
     */
    static final int BATCH = 1 << 18;

    /** Takes a run of keys, as {@link SharedIntArray#set(long, int[], int, int)} does. */
    @FunctionalInterface
    interface Target {
        void set(int from, int[] keys, int offset, int count);
    }

    int of(int key) {
        return (key >>> shift) & (radix - 1);
    }

    /** Orders keys by this digit in plain Java, and keeps the order of those with the same value. */
    public void distribute(int[] from, int[] to) {
        int[][] counts = new int[batches(from.length)][];
        Arrays.setAll(counts, batch -> count(from, batch * BATCH));
        int[] next = starts(total(counts));
        int[] ordered = new int[Math.min(BATCH, from.length)];
        Target target = (at, keys, offset, count) -> System.arraycopy(keys, offset, to, at, count);
        for (int batch = 0; batch < counts.length; batch++) {
            order(from, batch * BATCH, starts(counts[batch]), ordered);
            copyRuns(ordered, counts[batch], target, next);
        }
    }

    private int[] count(int[] keys, int first) {
        int[] counts = new int[radix];
        int end = Math.min(keys.length, first + BATCH);
        for (int i = first; i < end; i++) counts[of(keys[i])]++;
        return counts;
    }

    private void order(int[] keys, int first, int[] next, int[] ordered) {
        int end = Math.min(keys.length, first + BATCH);
        for (int i = first; i < end; i++) {
            int key = keys[i];
            ordered[next[of(key)]++] = key;
        }
    }

    static int batches(long keys) {
        return (int) ((keys + BATCH - 1) / BATCH);
    }

    int[] total(int[][] batchCounts) {
        int[] total = new int[radix];
        for (int[] counts : batchCounts) {
            for (int value = 0; value < radix; value++) total[value] += counts[value];
        }
        return total;
    }

    /** Copies each value's run of an ordered batch to the next place for that value, and moves the place on. */
    static void copyRuns(int[] ordered, int[] counts, Target target, int[] next) {
        int offset = 0;
        for (int value = 0; value < counts.length; value++) {
            target.set(next[value], ordered, offset, counts[value]);
            next[value] += counts[value];
            offset += counts[value];
        }
    }

    /** Returns the sum of the counts before each one, and lastly the sum of all. */
    static int[] starts(int[] counts) {
        int[] starts = new int[counts.length + 1];
        for (int i = 0; i < counts.length; i++) starts[i + 1] = starts[i] + counts[i];
        return starts;
    }
}
