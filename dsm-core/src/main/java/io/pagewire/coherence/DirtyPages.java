package io.pagewire.coherence;

import io.pagewire.coherence.Cooling.Warmth;
import io.pagewire.memory.Pins;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pages that threads have written, from their cards. Only pages whose writes matter to another node are
 * watched. Own pages that nobody else holds, usually most, are not even looked at, nor are those that {@link Cooling}
 * has put aside.
 */
final class DirtyPages {
    private final Pins pins;
    private final Collection<Region> regions;
    private final WatchList watchList = new WatchList();
    private final ArrayDeque<Chunk> queue = new ArrayDeque<>();
    private @Nullable ObjLongConsumer<Chunk> witness;

    private long chunksSearched;

    DirtyPages(Pins pins, Collection<Region> regions) {
        this.pins = pins;
        this.regions = regions;
    }

    long chunksSearched() {
        return chunksSearched;
    }

    /** The action may stop the watch of the chunk that it is given. */
    void forEachWatched(Consumer<Chunk> action) {
        watchList.forEach(action);
    }

    /** Has every write reported from now on, to whatever page. The caller must {@link #watch} the existing chunks. */
    void reportAllTo(ObjLongConsumer<Chunk> listener) {
        witness = listener;
    }

    /** Starts or stops watching a chunk whose state has changed. */
    void watch(Chunk chunk) {
        boolean wanted = watched(chunk) != 0 && chunk.warmth != Warmth.COLD;
        if (wanted == (chunk.watchIndex != WatchList.ABSENT)) return;
        if (wanted) watchList.add(chunk);
        else watchList.remove(chunk);
    }

    void collectAll() {
        if (pins.takeLateStore()) {
            for (Region region : regions) region.chunks.forEach(chunk -> collect(chunk, watched(chunk)));
        }
        if (watchList.isEmpty()) return;
        pins.markWritable();
        chunksSearched += watchList.pack();
        for (int i = watchList.nextMarked(0); i != WatchList.ABSENT; i = watchList.nextMarked(i + 1)) {
            Chunk chunk = watchList.get(i);
            long watched = watched(chunk);
            if (chunk.warmth == Warmth.IDLE) chunk.warmth = Warmth.HOT;
            // Marks that matter to nobody would have the chunk visited at every release.
            if (!collect(chunk, watched)) chunk.region.mapping().takeMarks(chunk.firstPage(), ~watched);
        }
    }

    /** Takes the cards of some pages, which may be read afterwards. Returns whether any was marked. */
    boolean collect(Chunk chunk, long pages) {
        if ((pages & chunk.writable) == 0) return false;
        long marked = chunk.region.mapping().takeMarks(chunk.firstPage(), pages & chunk.writable);
        if (marked == 0) return false;
        chunk.dirty |= marked;
        queueIfDirty(chunk);
        if (witness != null) witness.accept(chunk, marked);
        return true;
    }

    int chunkCount() {
        return queue.size();
    }

    Chunk takeChunk() {
        Chunk chunk = queue.remove();
        chunk.inDirtyQueue = false;
        return chunk;
    }

    void queueIfDirty(Chunk chunk) {
        if (chunk.dirty != 0 && !chunk.inDirtyQueue) {
            chunk.inDirtyQueue = true;
            queue.add(chunk);
        }
    }

    private long watched(Chunk chunk) {
        return witness != null ? chunk.writable : chunk.writable & (~chunk.own | chunk.shared);
    }
}
