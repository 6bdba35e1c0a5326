package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;

import io.pagewire.memory.PagePool;
import io.pagewire.memory.Pages;
import io.pagewire.memory.Pins;
import io.pagewire.wire.MessageReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;

/** Every page that this node has heard of, and the changes of state that need no message. */
final class PageTable {
    final Pins pins = new Pins();
    final PagePool pool = new PagePool();
    final Long2ObjectHashMap<Region> regions = new Long2ObjectHashMap<>();

    /** The chunks that have dirty pages. */
    final ArrayDeque<Chunk> dirtyChunks = new ArrayDeque<>();

    /** Advances with every interval that this node closes or hears of. It orders local events only. */
    long epoch;

    private final int rank;
    private final List<Chunk> watchList = new ArrayList<>();
    private boolean revoked;

    PageTable(int rank) {
        this.rank = rank;
    }

    Region region(long key) {
        return regions.computeIfAbsent(key, Region::new);
    }

    Chunk readChunk(MessageReader in) {
        return region(in.getLong()).readChunk(in);
    }

    /** Lets threads use pages whose contents are as new as the caller needs. */
    void allow(Chunk chunk, long pages, boolean write) {
        long zeroed = makeResident(chunk, pages);
        long newlyWritable = write ? pages & ~chunk.writable : 0;
        for (long rest = newlyWritable & ~chunk.own & ~zeroed; rest != 0; rest &= rest - 1) {
            long page = chunk.address(first(rest));
            if (!Pages.isZero(page)) chunk.setTwin(first(rest), pool.copyOf(page));
        }
        chunk.writable |= newlyWritable;
        watch(chunk);
        updateRights(chunk, pages);
    }

    void updateRights(Chunk chunk, long pages) {
        if (!revoked) chunk.updateRights(pages);
    }

    /** Zeroes the pages that were not resident yet, and returns them. */
    long makeResident(Chunk chunk, long pages) {
        long missing = pages & ~chunk.resident;
        for (long rest = missing; rest != 0; rest &= rest - 1) Pages.clear(chunk.address(first(rest)));
        markResident(chunk, missing);
        return missing;
    }

    void markResident(Chunk chunk, long pages) {
        pool.addResident(Long.bitCount(pages & ~chunk.resident));
        chunk.resident |= pages;
    }

    /** Returns the twin of a writable page of another home, in memory of its own. */
    long twinOf(Chunk chunk, int slot) {
        if (chunk.twin(slot) == 0) chunk.setTwin(slot, pool.copyOf(Pages.ZERO));
        return chunk.twin(slot);
    }

    /** Records the home of those pages that had none. */
    void learnHome(Chunk chunk, long pages, int home) {
        long fresh = pages & ~chunk.homed;
        chunk.setHome(fresh, home);
        if (home == rank) {
            chunk.own |= fresh;
            // Every other node holds a valid copy: zeros.
            chunk.shared |= fresh;
        }
    }

    /** Notes that another node is about to be given these own pages as they are now. */
    void share(Chunk chunk, long pages) {
        long unshared = pages & ~chunk.shared;
        if ((unshared & chunk.writable) != 0) {
            // The copy holds everything written so far, so those writes need no notice.
            chunk.region.mapping().takeMarks(chunk.firstPage(), unshared);
            chunk.dirty &= ~unshared;
        }
        chunk.shared |= pages;
        watch(chunk);
    }

    /** Takes the cards of the watched pages. Unshared own pages, usually most, are not even looked at. */
    void collectDirty() {
        if (watchList.isEmpty()) return;
        pins.markWritable();
        int kept = 0;
        for (int i = 0; i < watchList.size(); i++) {
            Chunk chunk = watchList.get(i);
            chunk.inWatchList = chunk.watched() != 0;
            if (!chunk.inWatchList) continue;
            watchList.set(kept++, chunk);
            chunk.dirty |= chunk.region.mapping().takeMarks(chunk.firstPage(), chunk.watched());
            queueIfDirty(chunk);
        }
        while (watchList.size() > kept) watchList.remove(watchList.size() - 1);
    }

    void queueIfDirty(Chunk chunk) {
        if (chunk.dirty != 0 && !chunk.inDirtyQueue) {
            chunk.inDirtyQueue = true;
            dirtyChunks.add(chunk);
        }
    }

    /** Sends every later access by a thread to the fault handler. The protocol can still use the pages. */
    void revokeAll() {
        revoked = true;
        pins.removeAll();
        for (Region region : regions.values()) {
            if (region.isMapped()) region.mapping().revokeAll();
        }
    }

    /** Lets go of all memory, once the protocol has stopped. */
    void retire() {
        revokeAll();
        regions.clear();
        watchList.clear();
        dirtyChunks.clear();
        pool.retire();
    }

    private void watch(Chunk chunk) {
        if (!chunk.inWatchList && chunk.watched() != 0) {
            chunk.inWatchList = true;
            watchList.add(chunk);
        }
    }
}
