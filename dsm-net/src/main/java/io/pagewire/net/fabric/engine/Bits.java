package io.pagewire.net.fabric.engine;

/** A set of bits whose searches stop at a limit, so that a router never scans the ones after it. */
final class Bits {
    private final long[] words;

    Bits(int size) {
        words = new long[size / Long.SIZE + 1];
    }

    void set(int bit) {
        words[bit >> 6] |= 1L << bit;
    }

    void clear(int bit) {
        words[bit >> 6] &= ~(1L << bit);
    }

    boolean get(int bit) {
        return (words[bit >> 6] & (1L << bit)) != 0;
    }

    /** The first set bit from one on, or something not below the limit. */
    int next(int from, int limit) {
        int index = from >> 6;
        long word = words[index] & (-1L << from);
        while (word == 0) {
            if (++index << 6 >= limit) return limit;
            word = words[index];
        }
        return (index << 6) + Long.numberOfTrailingZeros(word);
    }
}
