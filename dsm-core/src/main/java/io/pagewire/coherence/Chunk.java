package io.pagewire.coherence;

import io.pagewire.memory.Mapping;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import org.jspecify.annotations.Nullable;

/** The state of 64 neighbouring pages. Each {@code long} is a set of them, so most steps treat 64 pages at once. */
final class Chunk {
    static final int PAGES = Long.SIZE;

    final Region region;
    final int index;

    /** Pages whose memory has been initialised. The others read as zeros unless they are invalid. */
    long resident;

    /** Pages that a write notice has put out of date. Never a page of which this node is the home. */
    long invalid;

    /** Pages that threads have been allowed to write. A store may still be on its way, so no page ever leaves. */
    long writable;

    /** Pages whose cards have been taken, and that the next interval must account for. */
    long dirty;

    /** Pages whose home is known. The others have never been written, as far as this node has heard. */
    long homed;

    /** Pages of which this node is the home. */
    long own;

    /** Own pages of which another node may hold a valid copy. Writes to the rest need no notice. */
    long shared;

    /** Invalid pages that wait for their turn to be fetched. */
    long wanted;

    /** Invalid pages whose fetch is on its way. */
    long fetching;

    /** Pages that got a notice during their fetch: the copy is usable, but not current. */
    long outdated;

    /** Pages that sent a diff during their fetch: the copy would undo that write. */
    long overtaken;

    /** Invalid pages under an open span. */
    long refreshing;

    /** The epoch of the last notice for any of these pages. */
    long noticedAt;

    boolean inWatchList;
    boolean inDirtyQueue;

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

    /** Returns those of this chunk's pages that lie in a range which overlaps it. */
    long within(int fromPage, int toPage) {
        long fromOn = -1L << Math.max(0, fromPage - firstPage());
        return fromOn & (-1L >>> Math.max(0, firstPage() + PAGES - toPage));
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
        short home = homes[first(pages)];
        long same = 0;
        for (long rest = pages; rest != 0; rest &= rest - 1) {
            if (homes[first(rest)] == home) same |= Long.lowestOneBit(rest);
        }
        return same;
    }

    /** Returns the address of a page's twin, or 0. A writable page of another home without one has a twin of zeros. */
    long twin(int slot) {
        return twins == null ? 0 : twins[slot];
    }

    void setTwin(int slot, long twin) {
        if (twins == null) twins = new long[PAGES];
        twins[slot] = twin;
    }

    /** Returns the pages whose writes matter to another node. */
    long watched() {
        return writable & (~own | shared);
    }

    /** Brings the rights that threads check into line with the state of these pages. */
    void updateRights(long pages) {
        for (long rest = pages & resident; rest != 0; rest &= rest - 1) {
            long page = Long.lowestOneBit(rest);
            byte rights = (invalid & page) != 0 ? Mapping.NONE : (writable & page) != 0 ? Mapping.WRITE : Mapping.READ;
            region.mapping().grant(firstPage() + first(rest), rights);
        }
    }

    /** Layout: the region's key, the chunk's index, the set. */
    MessageWriter write(MessageWriter out, long pages) {
        return out.putLong(region.key).putVar(index).putLong(pages);
    }

    /** Reads a set of this chunk's pages. */
    long readPages(MessageReader in) {
        long pages = in.getLong();
        region.checkRange(firstPage(), firstPage() + PAGES - Long.numberOfLeadingZeros(pages));
        return pages;
    }
}
