package io.pagewire.apps.kernels.splash.radix;

import io.pagewire.Range;
import io.pagewire.SharedIntArray;
import io.pagewire.Worker;
import io.pagewire.apps.kernel.RandomStream;

/**
 * Random keys by the recipe of the NAS kernel IS: each is the mean of four draws, so their spread is bell-shaped.
 *
 * @param count how many there are
 * @param bound what every key is below
 */
public record Keys(int count, int bound) {
    private static final int DRAWS = 4;
    private static final int CHUNK = 1 << 14;

    /** Returns consecutive keys. */
    public int[] get(long from, int length) {
        RandomStream random = RandomStream.after(DRAWS * from);
        int[] keys = new int[length];
        for (int i = 0; i < length; i++) {
            keys[i] = (int) ((double) bound / DRAWS * (random.next() + random.next() + random.next() + random.next()));
        }
        return keys;
    }

    /** Returns the number of bits that a key can need. */
    public int bits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(bound - 1);
    }

    /** Writes a thread's share of the keys, and claims the same share of the array that they will be moved to. */
    public void fill(Worker worker, SharedIntArray keys, SharedIntArray spare) {
        Range mine = worker.share(0, count);
        for (long from = mine.from(); from < mine.to(); from += CHUNK) {
            int length = (int) Math.min(CHUNK, mine.to() - from);
            keys.set(from, get(from, length), 0, length);
        }
        spare.fill(mine.from(), mine.length(), 0);
    }
}
