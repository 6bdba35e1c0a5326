package io.pagewire.coherence;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The pages that one thread waits for; true once it has them. Reusable.
 *
 * <p>It needs only what was known when it began. Were it to wait until the pages are valid, another thread that keeps
 * acquiring could starve it.
 */
public final class Miss implements BooleanSupplier {
    private @Nullable Region region;
    private long epoch;
    private int firstChunk;
    private int chunks;
    private long[] missing = new long[2];
    private int remaining;

    @Override
    public boolean getAsBoolean() {
        return remaining == 0;
    }

    void begin(Region of, int fromPage, int toPage, long atEpoch) {
        region = of;
        epoch = atEpoch;
        firstChunk = fromPage / Chunk.PAGES;
        chunks = Chunk.nextStart(toPage - 1) / Chunk.PAGES - firstChunk;
        if (missing.length < chunks) missing = new long[chunks];
        Arrays.fill(missing, 0, chunks, 0);
        remaining = 0;
    }

    void need(Chunk chunk, long pages) {
        missing[chunk.index - firstChunk] = pages;
        remaining += Long.bitCount(pages);
    }

    /** Notes that pages now hold everything up to an epoch. */
    void onInstalled(Chunk chunk, long pages, long coveredEpoch) {
        int at = chunk.index - firstChunk;
        if (chunk.region != region || at < 0 || at >= chunks || coveredEpoch < epoch) return;
        remaining -= Long.bitCount(missing[at] & pages);
        missing[at] &= ~pages;
    }

    void end() {
        region = null;
    }
}
