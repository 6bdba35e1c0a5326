package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;
import static io.pagewire.wire.Invariant.check;

import io.pagewire.memory.PagePool;
import io.pagewire.memory.Pages;
import io.pagewire.memory.Pins;
import io.pagewire.wire.MessageReader;
import java.util.ArrayDeque;
import org.agrona.collections.Long2ObjectHashMap;

/** Every page that this node has heard of, and the changes of state that need no message. */
final class PageTable {
    final int rank;
    final int nodes;
    final Budget budget;
    final Pins pins = new Pins();
    final Long2ObjectHashMap<Region> regions = new Long2ObjectHashMap<>();
    final DirtyPages dirty = new DirtyPages(pins, regions.values());

    /** The chunks that may have evictable pages, oldest first. */
    final ArrayDeque<Chunk> evictionQueue = new ArrayDeque<>();

    /** Advances with every interval that this node closes or hears of. It orders local events only. */
    long epoch;

    /** Whether the {@link Evictor} has reason to look again. */
    boolean grown;

    /** How many fresh pages have become writable since a fault last had them claimed. */
    long unclaimedPages;

    /** The whole pages copied or cleared so far, and twice those compared with their twins. Simulations price it. */
    long pagePasses;

    private final PagePool pool = new PagePool();
    private boolean revoked;

    PageTable(int rank, int nodes, Budget budget) {
        this.rank = rank;
        this.nodes = nodes;
        this.budget = budget;
    }

    Region region(long key) {
        Region region = regions.get(key);
        return region != null ? region : regions.computeIfAbsent(key, Region::new);
    }

    Chunk readChunk(MessageReader in) {
        return region(in.getLong()).readChunk(in);
    }

    /** Lets threads use pages whose contents are as new as the caller needs. */
    void allow(Chunk chunk, long pages, boolean write) {
        if (write && !chunk.warmth.allowsWrites()) setWarmth(chunk, Cooling.Warmth.HOT);
        long zeroed = makeResident(chunk, pages);
        long newlyWritable = write ? pages & ~chunk.writable : 0;
        for (long rest = newlyWritable & ~chunk.own & ~zeroed; rest != 0; rest &= rest - 1) {
            if (!Pages.isZero(chunk.address(first(rest)))) makeTwin(chunk, first(rest));
        }
        // A long span often lacks only a page or two at its ends.
        long affected = (pages & ~(chunk.used & chunk.fixed)) | newlyWritable | zeroed;
        if (affected == 0) return;
        chunk.writable |= newlyWritable;
        chunk.reservedForWriting |= newlyWritable;
        chunk.used |= pages;
        chunk.fixed |= pages & chunk.own;
        long guarded = pages & ~chunk.fixed;
        if (guarded != 0 && budget.mayFix(Long.bitCount(guarded))) chunk.fixed |= guarded;
        unclaimedPages += Long.bitCount(newlyWritable & ~chunk.homed);
        changed(chunk, affected);
    }

    /** Brings everything that follows from the state of some pages into line with it. */
    void changed(Chunk chunk, long pages) {
        if (!revoked) {
            for (long rest = pages & chunk.resident; rest != 0; rest &= rest - 1) {
                chunk.region.mapping().grant(chunk.firstPage() + first(rest), chunk.rights(first(rest)));
            }
        }
        int before = chunk.chargedPages;
        budget.charge(chunk);
        grown |= chunk.chargedPages > before;
        dirty.watch(chunk);
        if (!chunk.inEvictionQueue && (chunk.reserved & ~chunk.own & ~chunk.fixed) != 0) {
            chunk.inEvictionQueue = true;
            evictionQueue.add(chunk);
        }
    }

    void setWarmth(Chunk chunk, Cooling.Warmth warmth) {
        chunk.warmth = warmth;
        changed(chunk, chunk.writable);
    }

    void reserve(Chunk chunk, long pages) {
        if ((pages & ~chunk.reserved) == 0) return;
        chunk.reserved |= pages;
        changed(chunk, 0);
    }

    void reserveTwins(Chunk chunk, long pages) {
        if ((pages & ~chunk.reservedForWriting) == 0) return;
        chunk.reservedForWriting |= pages;
        changed(chunk, 0);
    }

    /** Zeroes the pages that were not resident yet, and returns them. */
    long makeResident(Chunk chunk, long pages) {
        long missing = pages & ~chunk.resident;
        for (long rest = missing; rest != 0; rest &= rest - 1) Pages.clear(chunk.address(first(rest)));
        pagePasses += Long.bitCount(missing);
        chunk.resident |= missing;
        reserve(chunk, missing);
        return missing;
    }

    /** Copies a page to a new twin, and returns that. */
    long makeTwin(Chunk chunk, int slot) {
        pagePasses++;
        chunk.setTwin(slot, pool.copyOf(chunk.address(slot)));
        return chunk.twin(slot);
    }

    /** Returns the twin that a page must be kept in step with, or 0. */
    long twinOf(Chunk chunk, int slot) {
        if (Chunk.has(chunk.writable & ~chunk.own & ~chunk.twinned, slot)) chunk.setTwin(slot, pool.copyOf(Pages.ZERO));
        return chunk.twin(slot);
    }

    void dropTwins(Chunk chunk, long pages) {
        for (long rest = pages & chunk.twinned; rest != 0; rest &= rest - 1) {
            pool.release(chunk.twin(first(rest)));
            chunk.setTwin(first(rest), 0);
        }
        budget.charge(chunk);
    }

    /** Records the home of those pages that had none. */
    void learnHome(Chunk chunk, long pages, int home) {
        long fresh = pages & ~chunk.homed;
        if (fresh == 0) return;
        chunk.setHome(fresh, home);
        if (home == rank) becomeHome(chunk, fresh);
        changed(chunk, fresh & chunk.own & ~chunk.fixed);
    }

    /** Others may hold valid copies, if only of zeros. Guarded pages fault once more, to be fixed. */
    void becomeHome(Chunk chunk, long pages) {
        chunk.own |= pages;
        chunk.shared |= pages;
        chunk.unsettled |= pages;
        chunk.used &= ~pages | chunk.fixed;
    }

    /** Readies pages that another node takes for this one's. It may have heard of a claim's success first. */
    void actAsHome(Chunk chunk, long pages) {
        learnHome(chunk, pages, rank);
        check((pages & ~chunk.own) == 0, "diffs and fetches go to the home");
        makeResident(chunk, pages);
    }

    /** Gives pages that are about to be written the homes that their array's placement dictates. */
    void place(Chunk chunk, long pages) {
        for (long rest = pages & ~chunk.homed; rest != 0; rest &= rest - 1) {
            learnHome(chunk, Long.lowestOneBit(rest), chunk.region.placedHome(chunk.firstPage() + first(rest), nodes));
        }
    }

    long pinned(Chunk chunk, boolean forWriting) {
        return chunk.region.isMapped() ? pins.among(chunk.region.mapping(), chunk.firstPage(), forWriting) : 0;
    }

    /** Drops a region that no message names any more. */
    void free(Region region) {
        regions.remove(region.key);
        revoke(region);
        for (Chunk chunk : region.chunks) {
            chunk.clear();
            dirty.watch(chunk);
            dropTwins(chunk, chunk.twinned);
        }
        evictionQueue.removeIf(chunk -> chunk.region == region);
        region.free();
    }

    /** Sends every later access by a thread to the fault handler. The protocol can still use the pages. */
    void revokeAll() {
        revoked = true;
        regions.values().forEach(this::revoke);
    }

    /** Lets go of all memory, once the protocol has stopped. */
    void retire() {
        revokeAll();
        for (Region region : regions.values()) {
            region.chunks.forEach(Chunk::clear);
            region.chunks.forEach(dirty::watch);
            region.unmap();
        }
        regions.clear();
        pool.retire(budget.bytesInUse());
    }

    private void revoke(Region region) {
        if (!region.isMapped()) return;
        region.mapping().revokeAll();
        pins.removeAll(region.mapping());
    }
}
