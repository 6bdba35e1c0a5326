package io.pagewire.coherence;

/**
 * Keeps a release from paying for pages that were written long ago. A chunk that has had no store for a period loses
 * its rights to write, and after another its cards are no longer searched. One fault warms it again.
 *
 * <p>A thread may have passed its check just before, and store at any later time. So each writer looks at its rights
 * again after marking, and reports a late store. It has no fence there, and may still see the old rights while its mark
 * waits in its processor's store buffer. The second period is for that: a buffer drains within microseconds, and at
 * every interrupt.
 */
final class Cooling {
    /** A round is worth making once the searches since the last have cost about a thousandth of a period. */
    private static final long PERIOD_NS_PER_SEARCHED_CHUNK = 4_000;

    /** How lately a chunk has been written. */
    enum Warmth {
        /** Since the last round. */
        HOT,
        IDLE,
        /** It has no rights to write, but is still searched. */
        COOLING,
        COLD;

        boolean allowsWrites() {
            return this == HOT || this == IDLE;
        }
    }

    private final PageTable table;
    private final long periodNs;
    private final long searchesPerRound;
    private long searchedAtLastLook;
    private boolean isRoundTimed;
    private long roundNs;

    Cooling(PageTable table, long periodNs) {
        this.table = table;
        this.periodNs = periodNs;
        searchesPerRound = 1 + periodNs / PERIOD_NS_PER_SEARCHED_CHUNK;
    }

    boolean hasWork() {
        return table.dirty.chunksSearched() - searchedAtLastLook >= searchesPerRound;
    }

    void poll(long nowNs) {
        // A period counts from the next reading of the clock: the thread may have been held up during the round.
        if (!isRoundTimed && nowNs != roundNs) {
            roundNs = nowNs;
            isRoundTimed = true;
        }
        if (!hasWork()) return;
        if (isRoundTimed && nowNs - roundNs >= periodNs) {
            table.dirty.collectAll();
            table.dirty.forEachWatched(this::cool);
            roundNs = nowNs;
            isRoundTimed = false;
        }
        searchedAtLastLook = table.dirty.chunksSearched();
    }

    private void cool(Chunk chunk) {
        switch (chunk.warmth) {
            case HOT -> chunk.warmth = Warmth.IDLE;
            case IDLE -> {
                // Rights go first: a thread that pins these pages too late to be seen then finds that it has none.
                table.setWarmth(chunk, Warmth.COOLING);
                if (table.pinned(chunk, true) != 0) table.setWarmth(chunk, Warmth.HOT);
            }
            case COOLING, COLD -> table.setWarmth(chunk, Warmth.COLD);
        }
    }
}
