package io.pagewire.coherence;

import io.pagewire.Placement;
import io.pagewire.memory.Mapping;
import io.pagewire.memory.Pages;
import io.pagewire.wire.MalformedMessageException;
import io.pagewire.wire.MessageReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One array's pages as the protocol sees them.
 *
 * <p>Its key holds the element size and page count beside a serial number. So any message about a region is enough to
 * set it up, and a node keeps notices and serves pages for arrays that it has never opened.
 */
public final class Region {
    private static final int SHIFT_BITS = 2;
    private static final int PAGE_BITS = 29;

    /** The size of the largest array: 1 TiB. */
    public static final long MAX_BYTES = 1L << 40;

    final long key;
    final int shift;
    final int pages;

    /** The chunks that exist, in order of creation. */
    final List<Chunk> chunks = new ArrayList<>();

    /** The nodes that have lately fetched the same own pages at about the same time. */
    final BitSet crowd = new BitSet(0);

    private final @Nullable Chunk[] chunkAt;
    private @Nullable Mapping mapping;
    private @Nullable ReadAhead readAhead;
    private Placement placement = Placement.FIRST_WRITER;
    private boolean freed;
    private Runnable onFreed = () -> {};

    Region(long key) {
        this.key = key;
        shift = (int) key & ((1 << SHIFT_BITS) - 1);
        pages = (int) (key >>> SHIFT_BITS) & ((1 << PAGE_BITS) - 1);
        chunkAt = new Chunk[(pages + Chunk.PAGES - 1) / Chunk.PAGES];
    }

    /** Returns a key, which is never 0 as serial numbers start at 1. */
    static long key(long serial, int shift, long length) {
        long pages = ((length << shift) + Pages.BYTES - 1) >>> Pages.SHIFT;
        return (serial << PAGE_BITS | pages) << SHIFT_BITS | shift;
    }

    /** Returns a number that no other array of this job has. */
    public long serial() {
        return key >>> (PAGE_BITS + SHIFT_BITS);
    }

    /** Returns the memory, reserving it on first use. */
    public Mapping mapping() {
        if (mapping == null) mapping = new Mapping(pages);
        return mapping;
    }

    public boolean isFreed() {
        return freed;
    }

    public void whenFreed(Runnable action) {
        onFreed = action;
    }

    /** Gives the memory back. The addresses stay valid for as long as an array or span can reach them. */
    void free() {
        freed = true;
        if (mapping != null) mapping.discard(0, pages);
        unmap();
        chunks.clear();
        onFreed.run();
        onFreed = () -> {};
    }

    void unmap() {
        mapping = null;
    }

    /** Only a node that has opened the array knows its placement, and only such a node writes to it. */
    void setPlacement(Placement opened) {
        placement = opened;
    }

    boolean isPlaced() {
        return !placement.equals(Placement.FIRST_WRITER);
    }

    int placedHome(int page, int nodes) {
        if (placement.equals(Placement.BLOCK)) return (int) ((long) page * nodes / pages);
        return placement.equals(Placement.CYCLIC) ? page % nodes : placement.rank();
    }

    ReadAhead readAhead() {
        if (readAhead == null) readAhead = new ReadAhead();
        return readAhead;
    }

    boolean isMapped() {
        return mapping != null;
    }

    Chunk chunk(int index) {
        Chunk chunk = chunkAt[index];
        if (chunk == null) {
            chunk = new Chunk(this, index);
            chunkAt[index] = chunk;
            chunks.add(chunk);
        }
        return chunk;
    }

    Chunk chunkOf(int page) {
        return chunk(page / Chunk.PAGES);
    }

    @Nullable
    Chunk existingChunkOf(int page) {
        return chunkAt[page / Chunk.PAGES];
    }

    Chunk readChunk(MessageReader in) {
        return chunk(in.getIndex(chunkAt.length));
    }

    void checkRange(int fromPage, int toPage) {
        if (fromPage < 0 || toPage < fromPage || toPage > pages) {
            throw new MalformedMessageException("a message names pages outside its array");
        }
    }
}
