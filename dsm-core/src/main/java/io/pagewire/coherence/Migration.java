package io.pagewire.coherence;

import io.pagewire.wire.MessageWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides which pages this node asks to be the home of: those that it keeps sending diffs for, and nobody else writes.
 * Pages that have moved before take longer to qualify, and so does asking again, so no pattern makes homes thrash.
 */
final class Migration {
    private static final int FREE_ROUNDS = 3;
    private static final int MAX_PAUSE_SHIFT = 7;
    private static final int MAX_STREAK_SHIFT = 12;

    /** Who has been writing one chunk. */
    static final class History {
        /** Pages whose last writer was this node. */
        private long written;

        /** Pages that another node wrote after this one. */
        private long contested;

        private long wanted;
        private int streak;
        private int moves;

        void onForeignWrite(long pages) {
            contested |= pages & written;
            written &= ~pages;
            wanted &= ~pages;
            if (written == 0) streak = 0;
        }
    }

    private final PageTable table;
    private final boolean enabled;
    private final List<Chunk> candidates = new ArrayList<>();
    private int rounds;
    private int intervalsToWait;

    Migration(PageTable table, boolean enabled) {
        this.table = table;
        this.enabled = enabled;
    }

    void onDiffsSent(Chunk chunk, long pages) {
        if (!enabled || chunk.region.isPlaced()) return;
        if (chunk.history == null) chunk.history = new History();
        History history = chunk.history;
        long again = pages & history.written;
        history.written |= pages & ~history.contested;
        history.contested &= ~pages;
        if (again == 0 || ++history.streak < 1 << Math.min(MAX_STREAK_SHIFT, 4 * history.moves)) return;
        if (history.wanted == 0) candidates.add(chunk);
        history.wanted |= again;
    }

    void onIntervalClosed() {
        if (intervalsToWait > 0) intervalsToWait--;
    }

    /** Notes that pages of which this node was the home have been taken by another. */
    void onLost(Chunk chunk) {
        if (chunk.history == null) chunk.history = new History();
        if (chunk.history.streak != 0 || chunk.history.moves == 0) chunk.history.moves++;
        chunk.history.streak = 0;
    }

    void onRoundWithProposals() {
        if (++rounds > FREE_ROUNDS) intervalsToWait = 1 << Math.min(MAX_PAUSE_SHIFT, rounds - FREE_ROUNDS);
    }

    boolean wantsRound() {
        return !candidates.isEmpty() && intervalsToWait == 0;
    }

    /** Layout: whether this node had candidates; sets of pages that it wants; a key of 0. */
    void writeProposals(MessageWriter out) {
        out.putFlag(!candidates.isEmpty());
        long sparePages = candidates.isEmpty() ? 0 : table.budget.sparePages();
        for (Chunk chunk : candidates) {
            History history = chunk.history;
            if (history == null) continue;
            long pages = history.wanted & chunk.homed & ~chunk.own;
            history.wanted = 0;
            sparePages -= Long.bitCount(pages & ~chunk.fixed);
            if (pages != 0 && sparePages >= 0) chunk.write(out, pages);
        }
        candidates.clear();
        out.putLong(0);
    }
}
