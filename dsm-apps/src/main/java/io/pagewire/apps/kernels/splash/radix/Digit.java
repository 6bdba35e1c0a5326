package io.pagewire.apps.kernels.splash.radix;

/**
 * A run of a key's bits.
 *
 * @param shift the number of bits below it
 * @param radix the number of its values, a power of 2
 */
public record Digit(int shift, int radix) {
    int of(int key) {
        return (key >>> shift) & (radix - 1);
    }

    /** Orders keys by this digit in plain Java, and keeps the order of those with the same value. */
    public void distribute(int[] from, int[] to) {
        int[] next = starts(count(from));
        for (int key : from) to[next[of(key)]++] = key;
    }

    private int[] count(int[] keys) {
        int[] counts = new int[radix];
        for (int key : keys) counts[of(key)]++;
        return counts;
    }

    /** Returns the sum of the counts before each one, and lastly the sum of all. */
    static int[] starts(int[] counts) {
        int[] starts = new int[counts.length + 1];
        for (int i = 0; i < counts.length; i++) starts[i + 1] = starts[i] + counts[i];
        return starts;
    }
}
