package io.pagewire.coherence;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * The acquiring half of scope consistency. A scope lock's grant brings all write notices, as any other does, so vector
 * time never has gaps. But they take effect only for pages that were written under that lock. The rest wait here for
 * the next acquire that promises everything.
 */
final class Deferrals {
    private static final int MAX_TIES = 16_384;

    private record Tie(Chunk chunk, long pages) {}

    private final Fetcher fetcher;
    private final ArrayDeque<Chunk> chunks = new ArrayDeque<>();
    private final Long2ObjectHashMap<List<Tie>> tiesByScope = new Long2ObjectHashMap<>();
    private int ties;

    Deferrals(Fetcher fetcher) {
        this.fetcher = fetcher;
    }

    void defer(Chunk chunk, long pages) {
        if (pages == 0) return;
        if (!chunk.inDeferralQueue) chunks.add(chunk);
        chunk.inDeferralQueue = true;
        chunk.deferred |= pages;
    }

    /** Notes that pages were written under a scope lock, so whatever they lack by now is due when it is next taken. */
    void tie(long scope, Chunk chunk, long written) {
        long pages = written & chunk.deferred;
        if (pages == 0) return;
        tiesByScope.computeIfAbsent(scope, unused -> new ArrayList<>()).add(new Tie(chunk, pages));
        if (++ties > MAX_TIES) enforceAll();
    }

    void enforce(long scope) {
        List<Tie> due = tiesByScope.remove(scope);
        if (due == null) return;
        ties -= due.size();
        for (Tie tie : due) fetcher.invalidate(tie.chunk, tie.pages & tie.chunk.deferred, 0);
    }

    void enforceAll() {
        while (!chunks.isEmpty()) {
            Chunk chunk = chunks.remove();
            chunk.inDeferralQueue = false;
            fetcher.invalidate(chunk, chunk.deferred, 0);
        }
        if (ties > 0) tiesByScope.clear();
        ties = 0;
    }
}
