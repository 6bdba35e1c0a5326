package io.pagewire.coherence;

import io.pagewire.memory.Pins;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the pages that threads have written, from their cards. Only pages whose writes matter to another node are
 * watched. Own pages that nobody else holds, usually most, are not even looked at.
 */
final class DirtyPages {
    private final Pins pins;
    private final List<Chunk> watchList = new ArrayList<>();
    private final ArrayDeque<Chunk> queue = new ArrayDeque<>();
    private @Nullable ObjLongConsumer<Chunk> witness;

    DirtyPages(Pins pins) {
        this.pins = pins;
    }

    /** Has every write reported from now on, to whatever page. The caller must {@link #watch} the existing chunks. */
    void reportAllTo(ObjLongConsumer<Chunk> listener) {
        witness = listener;
    }

    void watch(Chunk chunk) {
        if (!chunk.inWatchList && watched(chunk) != 0) {
            chunk.inWatchList = true;
            watchList.add(chunk);
        }
    }

    void collectAll() {
        if (watchList.isEmpty()) return;
        pins.markWritable();
        int kept = 0;
        for (int i = 0; i < watchList.size(); i++) {
            Chunk chunk = watchList.get(i);
            chunk.inWatchList = watched(chunk) != 0;
            if (!chunk.inWatchList) continue;
            watchList.set(kept++, chunk);
            collect(chunk, watched(chunk));
        }
        while (watchList.size() > kept) watchList.remove(watchList.size() - 1);
    }

    /** Takes the cards of some pages, which may be read afterwards. */
    void collect(Chunk chunk, long pages) {
        if ((pages & chunk.writable) == 0) return;
        long marked = chunk.region.mapping().takeMarks(chunk.firstPage(), pages & chunk.writable);
        if (marked == 0) return;
        chunk.dirty |= marked;
        queueIfDirty(chunk);
        if (witness != null) witness.accept(chunk, marked);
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
