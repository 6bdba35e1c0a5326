package io.pagewire.coherence;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.memory.Pages;
import java.util.function.LongSupplier;

/** Counts the pages and twins that this node holds against its memory budget. */
final class Budget {
    /** No budget is smaller. Finding the default one is slow, so it is not looked at below a share of this. */
    private static final long LEAST_DEFAULT_BYTES = 64L << 20;

    private final int rank;
    private final long cachePages;
    private final LongSupplier findDefaultBytes;
    private boolean found;
    private long limitPages;
    private long pages;
    private long ownPages;
    private long fixedPages;

    /** Takes the budget that was set, or 0 and a way to find the default. */
    Budget(int rank, long statedBytes, LongSupplier findDefaultBytes, long cachePages) {
        this.rank = rank;
        this.cachePages = cachePages;
        this.findDefaultBytes = findDefaultBytes;
        found = statedBytes > 0;
        limitPages = (found ? statedBytes : LEAST_DEFAULT_BYTES) >> Pages.SHIFT;
    }

    /** Brings the totals into line with a chunk's state. A twin of zeros counts, as the next release will fill it. */
    void charge(Chunk chunk) {
        long twins = chunk.twinned | (chunk.reservedForWriting & chunk.homed & ~chunk.own);
        int all = Long.bitCount(chunk.reserved) + Long.bitCount(twins);
        int own = Long.bitCount(chunk.reserved & chunk.own);
        int fixed = Long.bitCount(chunk.fixed & ~chunk.own) + Long.bitCount(twins & (chunk.fixed | chunk.own));
        pages += all - chunk.chargedPages;
        ownPages += own - chunk.chargedOwnPages;
        fixedPages += fixed - chunk.chargedFixedPages;
        chunk.chargedPages = all;
        chunk.chargedOwnPages = own;
        chunk.chargedFixedPages = fixed;
    }

    long bytesInUse() {
        return pages << Pages.SHIFT;
    }

    boolean fits(long morePages) {
        return pages + morePages <= limit(morePages);
    }

    /** Returns whether pages can be added without evicting. A margin is kept for what other nodes send unasked. */
    boolean isComfortable(long morePages) {
        return pages + morePages <= comfortablePages(morePages);
    }

    /** Returns whether more cached pages may be exempt from eviction, which makes access to their elements fastest. */
    boolean mayFix(long morePages) {
        return fixedPages + morePages <= comfortablePages(morePages) / 8;
    }

    /** Returns whether so many fresh pages have been written that losing their claims could upset the budget. */
    boolean shouldClaim(long unclaimedPages) {
        return unclaimedPages > comfortablePages(0) / 16;
    }

    /** Returns how many pages that can never be evicted may still be added by choice. */
    long sparePages() {
        return Math.max(0, limit(Integer.MAX_VALUE) / 4 * 3 - ownPages - fixedPages);
    }

    /**
     * Throws if what other nodes sent or claimed has made this node outgrow its budget, although it has evicted all
     * that it can. Pinned pages may soon be let go, so they are allowed a margin.
     */
    void checkKept(boolean releaseMayHelp) {
        long limit = limit(0);
        boolean pinnedOver = !releaseMayHelp && pages > limit + limit / 8;
        if (pinnedOver || ownPages + fixedPages > limit) {
            throw refusal("for its own pages and those in use", pinnedOver ? pages : ownPages + fixedPages, limit);
        }
    }

    DsmException refusal(String purpose, long morePages) {
        return refusal(purpose, morePages, Math.max(0, limit(morePages) - pages));
    }

    private DsmException refusal(String purpose, long neededPages, long availablePages) {
        return new DsmException(
                Reason.MEMORY,
                rank,
                "rank " + rank + " needs " + (neededPages << Pages.SHIFT) + " bytes " + purpose + ", but "
                        + (availablePages << Pages.SHIFT) + " are available of its budget of "
                        + (limitPages << Pages.SHIFT) + " (DSM_MEMORY). It is the home of "
                        + (ownPages << Pages.SHIFT)
                        + " bytes. Raise the budget, open shorter spans, or spread the array with Placement.BLOCK");
    }

    private long comfortablePages(long morePages) {
        long limit = limit(morePages);
        return Math.min(cachePages, limit - limit / 16);
    }

    private long limit(long morePages) {
        if (!found && pages + morePages > limitPages / 9) {
            found = true;
            limitPages = Math.max(limitPages, findDefaultBytes.getAsLong() >> Pages.SHIFT);
        }
        return limitPages;
    }
}
