package io.pagewire.net.secure;

/** Remembers which of the latest counters have arrived. One that is older than those counts as a replay. */
final class ReplayWindow {
    /** How far a datagram may be overtaken, at least. */
    static final int REACH = 4032;

    private static final int WORDS = REACH / Long.SIZE + 1;

    private final long[] seen = new long[WORDS];
    private long newestWord;

    boolean isFresh(long counter) {
        long word = counter >> 6;
        if (word > newestWord) return true;
        return counter >= 0 && newestWord - word < WORDS && (seen[slot(word)] & (1L << counter)) == 0;
    }

    /** Takes a fresh counter, of a datagram that has been verified. */
    void mark(long counter) {
        long word = counter >> 6;
        for (long stale = Math.max(newestWord, word - WORDS) + 1; stale <= word; stale++) seen[slot(stale)] = 0;
        newestWord = Math.max(newestWord, word);
        seen[slot(word)] |= 1L << counter;
    }

    private static int slot(long word) {
        return (int) (word % WORDS);
    }
}
