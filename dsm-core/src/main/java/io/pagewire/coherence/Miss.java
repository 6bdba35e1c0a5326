package io.pagewire.coherence;

import java.util.Arrays;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The pages that one thread has faulted on; true once it has them. Reusable.
 *
 * <p>It needs only what was known when it began. Were it to wait until the pages are valid, another thread that keeps
 * acquiring could starve it.
 */
public final class Miss implements BooleanSupplier {
    @Nullable
    Region region;

    int fromPage;
    int toPage;
    boolean write;

    private long[] missing = new long[2];

    /** Missing pages whose next copy was already out of date when this miss began. */
    private long[] needSecondCopy = new long[2];

    private int remaining;

    @Override
    public boolean getAsBoolean() {
        return remaining == 0 || region == null || region.isFreed();
    }

    void begin(Region of, int from, int to) {
        region = of;
        fromPage = from;
        toPage = to;
        int chunks = Chunk.nextStart(to - 1) / Chunk.PAGES - from / Chunk.PAGES;
        if (missing.length < chunks) {
            missing = new long[chunks];
            needSecondCopy = new long[chunks];
        }
        Arrays.fill(missing, 0, chunks, 0);
        remaining = 0;
    }

    void need(Chunk chunk, long pages) {
        missing[at(chunk)] = pages;
        needSecondCopy[at(chunk)] = pages & chunk.outdated;
        remaining += Long.bitCount(pages);
    }

    int missingPages() {
        return remaining;
    }

    long within(Chunk chunk) {
        return chunk.region == region ? chunk.within(fromPage, toPage) : 0;
    }

    /** Notes that the answers for some pages have come, of which some were taken in. */
    void onArrival(Chunk chunk, long arrived, long installed) {
        if (within(chunk) == 0) return;
        int at = at(chunk);
        long satisfied = missing[at] & installed & ~needSecondCopy[at];
        needSecondCopy[at] &= ~arrived;
        missing[at] &= ~satisfied;
        remaining -= Long.bitCount(satisfied);
    }

    private int at(Chunk chunk) {
        return chunk.index - fromPage / Chunk.PAGES;
    }
}
