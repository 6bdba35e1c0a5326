package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;

/**
 * Keeps a node within its budget by dropping cached pages, oldest first. A page goes only if it is clean, unpinned and
 * guarded. Guarded pages are written only under a pin or by the protocol's owner, and a load from one is checked
 * afterwards, so no access can be caught half-way.
 */
final class Evictor {
    private final PageTable table;
    private final Misses misses;
    private boolean metDirtyPages;

    Evictor(PageTable table, Misses misses) {
        this.table = table;
        this.misses = misses;
    }

    /** Evicts until more pages can be added comfortably, or nothing more can go. Returns which. */
    boolean makeRoom(long pages) {
        metDirtyPages = false;
        for (int left = table.evictionQueue.size(); !table.budget.isComfortable(pages); left--) {
            if (left == 0) return false;
            Chunk chunk = table.evictionQueue.remove();
            chunk.inEvictionQueue = false;
            evict(chunk);
        }
        return true;
    }

    /** Returns whether the last attempt could have evicted more after a release. */
    boolean metDirtyPages() {
        return metDirtyPages;
    }

    private void evict(Chunk chunk) {
        long guarded = chunk.reserved & ~chunk.own & ~chunk.fixed;
        long used = chunk.used;
        // Rights go first: a thread that pins one of these pages too late to be seen then finds that it has none.
        chunk.used &= ~guarded;
        table.changed(chunk, guarded);
        long unwritten = guarded & ~misses.inUse(chunk, true) & ~table.pinned(chunk, true);
        table.dirty.collect(chunk, unwritten);
        metDirtyPages |= (unwritten & chunk.dirty) != 0;

        // A page that is still being read gives up its twin at least.
        long clean = unwritten & ~chunk.dirty;
        chunk.writable &= ~clean;
        chunk.reservedForWriting &= ~clean;
        table.dropTwins(chunk, clean);

        long going = clean & ~chunk.incoming() & ~misses.inUse(chunk, false) & ~table.pinned(chunk, false);
        discard(chunk, going & chunk.resident);
        chunk.used = used & ~going;
        chunk.resident &= ~going;
        chunk.reserved &= ~going;
        chunk.deferred &= ~going;
        chunk.invalid |= going & chunk.homed;
        table.changed(chunk, used);
    }

    private static void discard(Chunk chunk, long pages) {
        for (long rest = pages; rest != 0; ) {
            int from = chunk.firstPage() + first(rest);
            int to = from + first(~(rest >>> first(rest)));
            chunk.region.mapping().discard(from, to);
            rest &= ~chunk.within(from, to);
        }
    }
}
