package io.pagewire.coherence;

import io.pagewire.DsmException;

/**
 * The steps of a page fault, for the thread that takes it: {@link #begin}, {@link #makeRoom}, {@link #fetch}, wait for
 * the {@link Miss}, {@link #allow}, {@link #end}.
 */
public final class Faults {
    /** Whether the pages of a fault fit the budget. */
    public enum Room {
        MADE,
        /** Try again after a release, which cleans dirty pages and claims fresh ones. */
        AFTER_RELEASE,
        /** Try again soon: pages that were fetched ahead can go once they have come. */
        SOON,
        NONE
    }

    private static final int BULK_PAGES = 1024;

    private final PageTable table;
    private final Misses misses;
    private final Fetcher fetcher;
    private final Evictor evictor;
    private final boolean fetchesAhead;
    private final ReadAhead.Target ahead = this::prefetch;

    Faults(PageTable table, Misses misses, Fetcher fetcher, Evictor evictor, boolean fetchesAhead) {
        this.table = table;
        this.misses = misses;
        this.fetcher = fetcher;
        this.evictor = evictor;
        this.fetchesAhead = fetchesAhead;
    }

    /** Keeps the pages from being evicted until {@link #end}. */
    public Miss begin(Region region, int fromPage, int toPage, boolean write) {
        for (int page = fromPage; write && region.isPlaced() && page < toPage; page = Chunk.nextStart(page)) {
            table.place(region.chunkOf(page), region.chunkOf(page).within(page, toPage));
        }
        return misses.begin(region, fromPage, toPage, write);
    }

    public void end(Miss miss) {
        misses.end(miss);
    }

    public Room makeRoom(Region region, int fromPage, int toPage, boolean write) {
        if (table.budget.shouldClaim(table.unclaimedPages)) {
            // Only a claim tells whether a fresh page is this node's own, or needs a twin.
            table.unclaimedPages = 0;
            return Room.AFTER_RELEASE;
        }
        long needed = pagesNeeded(region, fromPage, toPage, write);
        if (needed == 0 || evictor.makeRoom(needed) || table.budget.fits(needed)) return Room.MADE;
        if (evictor.metDirtyPages()) return Room.AFTER_RELEASE;
        return fetcher.expectsPages() ? Room.SOON : Room.NONE;
    }

    public DsmException refusal(Region region, int fromPage, int toPage, boolean write, String array) {
        return table.budget.refusal(
                "more for the array \"" + array + "\"", pagesNeeded(region, fromPage, toPage, write));
    }

    /** Asks for the invalid pages of a miss, and for those that seem to come next. */
    public void fetch(Region region, Miss miss) {
        boolean asked = false;
        for (int page = miss.fromPage; page < miss.toPage; page = Chunk.nextStart(page)) {
            Chunk chunk = region.chunkOf(page);
            long pages = miss.within(chunk);
            table.reserve(chunk, pages);
            if (miss.write) table.reserveTwins(chunk, pages);
            miss.need(chunk, pages & chunk.invalid);
            asked |= fetcher.want(chunk, pages & chunk.invalid);
        }
        if (miss.missingPages() > BULK_PAGES) forgetUse(region, miss.fromPage, miss.toPage);
        if (asked) fetcher.countFault();
        if (fetchesAhead) region.readAhead().onFault(region, miss.fromPage, miss.toPage, ahead);
    }

    /** Starts fetching the invalid pages of a range, as far as there is room for them. */
    public void prefetch(Region region, int fromPage, int toPage) {
        int asked = 0;
        for (int page = fromPage; page < toPage; page = Chunk.nextStart(page)) {
            Chunk chunk = region.existingChunkOf(page);
            long pages = chunk == null ? 0 : chunk.within(page, toPage) & chunk.invalid & ~chunk.incoming();
            if (chunk == null || pages == 0) continue;
            if (!evictor.makeRoom(Long.bitCount(pages))) break;
            fetcher.want(chunk, pages);
            asked += Long.bitCount(pages);
        }
        if (asked > BULK_PAGES) forgetUse(region, fromPage, toPage);
    }

    /** Returns whether more pages are wanted than may be on their way at once. */
    public boolean hasPagesQueued() {
        return fetcher.isWindowFull();
    }

    /** Lets threads use pages of a miss that is over. */
    public void allow(Region region, int fromPage, int toPage, boolean write) {
        for (int page = fromPage; page < toPage; page = Chunk.nextStart(page)) {
            Chunk chunk = region.chunkOf(page);
            table.allow(chunk, chunk.within(page, toPage), write);
        }
    }

    /** Keeps the pages from being subscribed to. Pushes save a round trip, but cost more for each page than a fetch. */
    private static void forgetUse(Region region, int fromPage, int toPage) {
        for (int page = fromPage; page < toPage; page = Chunk.nextStart(page)) {
            Chunk chunk = region.existingChunkOf(page);
            if (chunk != null) chunk.used &= ~(chunk.within(page, toPage) & chunk.wanted);
        }
    }

    private long pagesNeeded(Region region, int fromPage, int toPage, boolean write) {
        long needed = 0;
        for (int page = fromPage; page < toPage; page = Chunk.nextStart(page)) {
            Chunk chunk = region.chunkOf(page);
            long pages = chunk.within(page, toPage);
            needed += Long.bitCount(pages & ~chunk.reserved);
            if (write) needed += Long.bitCount(pages & chunk.homed & ~chunk.own & ~chunk.reservedForWriting);
        }
        return needed;
    }
}
