package io.pagewire.coherence;

import io.pagewire.memory.Mapping;
import io.pagewire.memory.Pages;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import org.jspecify.annotations.Nullable;

/** The state of 64 neighbouring pages. Each {@code long} is a set of them, so most steps treat 64 pages at once. */
final class Chunk {
    static final int PAGES = Long.SIZE;

    final Region region;
    final int index;

    // Memory.

    /** Pages whose memory has been initialised. The others read as zeros unless they are invalid. */
    long resident;

    /** Pages that count against the budget: the resident ones, and those about to be. */
    long reserved;

    /** Pages that threads have been allowed to use without a guard. An access may be under way, so they stay. */
    long fixed;

    /** Pages that threads have been allowed to write. */
    long writable;

    /** Pages that are writable, or about to be, so that their twins count against the budget. */
    long reservedForWriting;

    /** Pages that a thread has asked for since their contents last came. The others fault once, to show it. */
    long used;

    /** Pages with a twin in memory. A writable page of another home without one has a twin of zeros. */
    long twinned;

    Cooling.Warmth warmth = Cooling.Warmth.HOT;

    // Validity.

    /** Pages that a write notice has put out of date. Never a page of which this node is the home. */
    long invalid;

    /** Valid pages with a notice that only a scope lock has brought, and that has not had to take effect yet. */
    long deferred;

    /** Pages whose cards have been taken, and that the next interval must account for. */
    long dirty;

    /** The epoch of the last notice for any of these pages. */
    long noticedAt;

    // Homes.

    /** Pages whose home is known. The others have never been written, as far as this node has heard. */
    long homed;

    /** Pages of which this node is the home. */
    long own;

    /** Own pages of which another node may hold a valid copy. Writes to the rest need no notice. */
    long shared;

    /** Own pages that another node has fetched, written or given up since their last push with a notice. */
    long unsettled;

    // Invalid pages on their way.

    /** Pages that wait for their turn to be fetched. */
    long wanted;

    long fetching;

    /** Pages that got a notice during their fetch: the copy is usable, but not current. */
    long outdated;

    /** Pages that sent a diff during their fetch: the copy would undo that write. */
    long overtaken;

    /** Pages that lack only a pushed diff, which their notice has outrun. */
    long awaiting;

    /** Pages under an open span. */
    long refreshing;

    // What the adaptations remember, made on first use.
    @Nullable
    Audience subscribers;

    int lastReader;
    Subscriptions.@Nullable Entry subscription;
    Migration.@Nullable History history;

    // Bookkeeping of the lists and totals that this chunk is in.
    int watchIndex = WatchList.ABSENT;
    boolean inDirtyQueue;
    boolean inEvictionQueue;
    boolean inDeferralQueue;
    int chargedPages;
    int chargedOwnPages;
    int chargedFixedPages;

    private final short[] homes = new short[PAGES];
    private long @Nullable [] twins;

    Chunk(Region region, int index) {
        this.region = region;
        this.index = index;
    }

    /** Returns the first page of a set. */
    static int first(long pages) {
        return Long.numberOfTrailingZeros(pages);
    }

    static boolean has(long pages, int slot) {
        return (pages >>> slot & 1) != 0;
    }

    /** Returns the first pages of a set, up to a number. */
    static long firstFew(long pages, int count) {
        long rest = pages;
        for (int i = 0; i < count && rest != 0; i++) rest &= rest - 1;
        return pages & ~rest;
    }

    /** Returns the first page of the chunk after the one that holds this page. */
    static int nextStart(int page) {
        return (page | (PAGES - 1)) + 1;
    }

    int firstPage() {
        return index * PAGES;
    }

    /** Returns those of this chunk's pages that lie in a range. */
    long within(int fromPage, int toPage) {
        return Pages.within(firstPage(), fromPage, toPage);
    }

    long address(int slot) {
        return region.mapping().address(firstPage() + slot);
    }

    int home(int slot) {
        return homes[slot];
    }

    void setHome(long pages, int home) {
        for (long rest = pages; rest != 0; rest &= rest - 1) homes[first(rest)] = (short) home;
        homed |= pages;
    }

    /** Returns those of the homed pages that have the same home as the first of them. */
    long withFirstHome(long pages) {
        return withHome(pages, homes[first(pages)]);
    }

    long withHome(long pages, int home) {
        long same = 0;
        for (long rest = pages; rest != 0; rest &= rest - 1) {
            if (homes[first(rest)] == home) same |= Long.lowestOneBit(rest);
        }
        return same;
    }

    /** Returns the address of a page's twin, or 0. */
    long twin(int slot) {
        return twins == null ? 0 : twins[slot];
    }

    void setTwin(int slot, long twin) {
        if (twins == null) twins = new long[PAGES];
        twins[slot] = twin;
        twinned = twin == 0 ? twinned & ~(1L << slot) : twinned | (1L << slot);
    }

    /** Returns the pages on their way here. */
    long incoming() {
        return wanted | fetching | awaiting;
    }

    /** Returns the pages that some other node is to be kept up to date on. */
    long subscribed() {
        return subscribers == null ? 0 : subscribers.pages();
    }

    byte rights(int slot) {
        if (!has(resident & used & ~invalid, slot)) return Mapping.NONE;
        boolean mayWrite = has(writable, slot) && warmth.allowsWrites();
        if (has(fixed, slot)) return mayWrite ? Mapping.WRITE : Mapping.READ;
        return mayWrite ? Mapping.GUARDED_WRITE : Mapping.GUARDED_READ;
    }

    /** Empties every set, so that the lists which still hold this chunk of a freed array pass over it. */
    void clear() {
        resident = reserved = reservedForWriting = fixed = writable = used = invalid = deferred = dirty = 0;
        homed = own = shared = wanted = awaiting = refreshing = 0;
    }

    /** Layout: the region's key, the chunk's index, the set. */
    MessageWriter write(MessageWriter out, long pages) {
        return out.putLong(region.key).putVar(index).putLong(pages);
    }

    MessageWriter appendContents(MessageWriter out, long pages) {
        long at = out.append(Long.bitCount(pages) * Pages.BYTES);
        copyContents(pages, out.array(), at);
        return out;
    }

    /** A page with a twin is read from that, so that the copy matches the next diff. */
    void copyContents(long pages, byte @Nullable [] toBase, long to) {
        long at = to;
        for (long rest = pages; rest != 0; rest &= rest - 1, at += Pages.BYTES) {
            int slot = first(rest);
            Pages.copy(null, has(twinned, slot) ? twin(slot) : address(slot), toBase, at);
        }
    }

    /** Layout: the region's key, the page's number. */
    MessageWriter writePage(MessageWriter out, int slot) {
        return out.putLong(region.key).putVar(firstPage() + (long) slot);
    }

    /** Reads a set of this chunk's pages. */
    long readPages(MessageReader in) {
        long pages = in.getLong();
        region.checkRange(firstPage(), firstPage() + PAGES - Long.numberOfLeadingZeros(pages));
        return pages;
    }
}
