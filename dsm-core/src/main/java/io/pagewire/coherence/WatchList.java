package io.pagewire.coherence;

import io.pagewire.memory.Mapping;
import io.pagewire.memory.Pages;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The chunks whose cards a release looks at, in the order in which they came. Most are clean, so the search reads one
 * cache line of cards for each, and not the chunk. A chunk must leave before its array's memory goes.
 */
final class WatchList {
    static final int ABSENT = -1;

    private @Nullable Chunk[] chunks = new Chunk[16];
    private long[] cards = new long[chunks.length];
    private int end;
    private int holes;

    boolean isEmpty() {
        return holes == end;
    }

    void add(Chunk chunk) {
        if (end == chunks.length && pack() == chunks.length) {
            chunks = Arrays.copyOf(chunks, 2 * end);
            cards = Arrays.copyOf(cards, 2 * end);
        }
        put(end++, chunk, chunk.region.mapping().cards() + chunk.firstPage());
    }

    void remove(Chunk chunk) {
        chunks[chunk.watchIndex] = null;
        cards[chunk.watchIndex] = Pages.ZERO;
        chunk.watchIndex = ABSENT;
        holes++;
    }

    /** Returns the first place from this one whose chunk has a marked card, or {@link #ABSENT}. */
    int nextMarked(int from) {
        for (int i = from; i < end; i++) {
            if (Mapping.isAnyMarked(cards[i])) return i;
        }
        return ABSENT;
    }

    Chunk get(int index) {
        return Objects.requireNonNull(chunks[index]);
    }

    void forEach(Consumer<Chunk> action) {
        for (int i = 0; i < end; i++) {
            Chunk chunk = chunks[i];
            if (chunk != null) action.accept(chunk);
        }
    }

    /** Closes the holes if they are many, and returns how many places a search then passes. */
    int pack() {
        if (holes <= end / 2) return end;
        int kept = 0;
        for (int i = 0; i < end; i++) {
            Chunk chunk = chunks[i];
            chunks[i] = null;
            if (chunk != null) put(kept++, chunk, cards[i]);
        }
        end = kept;
        holes = 0;
        return end;
    }

    private void put(int index, Chunk chunk, long address) {
        chunks[index] = chunk;
        cards[index] = address;
        chunk.watchIndex = index;
    }
}
