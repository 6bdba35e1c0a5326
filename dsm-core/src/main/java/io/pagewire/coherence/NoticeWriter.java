package io.pagewire.coherence;

import io.pagewire.wire.MessageWriter;
import java.util.ArrayDeque;
import java.util.BitSet;

/** Writes an interval's write notices, joining neighbouring pages into ranges. {@link NoticeReader} reads them. */
final class NoticeWriter {
    /** The kinds of entry, each of which starts with its code. */
    enum Kind {
        /** The key of the region for the ranges that follow. */
        REGION,
        /** Pages that changed: the first, the count, their home. */
        RANGE,
        /** Pages that changed and were pushed: a set of them, the number of receivers, their ranks. */
        PUSHED,
        /** Small diffs that their home has too: the home, the length; each page's key, number and diff; a key of 0. */
        INLINE,
        /** Like {@code INLINE}, but the home must take them from here. What they follow comes before the first. */
        CARRIED,
        /** Pages written while a scope lock was held: the hash of its name, a set of pages. */
        SCOPE
    }

    private final MessageWriter entries = new MessageWriter();
    private final MessageWriter whole = new MessageWriter();
    private final ArrayDeque<Chunk> touched = new ArrayDeque<>();
    private long key;
    private int fromPage;
    private int toPage;
    private int home;

    void clear() {
        entries.clear();
        whole.clear();
        key = 0;
    }

    /** Adds pages whose homes are known. */
    void add(Chunk chunk, long pages) {
        if (pages == 0) return;
        touch(chunk);
        enter(chunk.region);
        for (long rest = pages; rest != 0; rest &= rest - 1) {
            int slot = Chunk.first(rest);
            int page = chunk.firstPage() + slot;
            if (page != toPage || chunk.home(slot) != home) {
                endRange();
                fromPage = page;
                home = chunk.home(slot);
            }
            toPage = page + 1;
        }
    }

    void addPushed(Chunk chunk, long pages, BitSet audience) {
        chunk.write(entries.putCode(Kind.PUSHED), pages).putVar(audience.cardinality());
        for (int node = audience.nextSetBit(0); node >= 0; node = audience.nextSetBit(node + 1)) entries.putVar(node);
    }

    /** Diffs come first among the entries, so that a home can find the carried ones without reading the rest. */
    void addDiffs(Kind kind, int diffsHome, MessageWriter diffs) {
        whole.putCode(kind).putVar(diffsHome).putVar(diffs.length()).putAll(diffs);
    }

    /** Scopes come last, after the notices that they bring into effect. */
    void addScope(long scope, Chunk chunk, long pages) {
        endRange();
        chunk.write(entries.putCode(Kind.SCOPE).putLong(scope), pages);
    }

    /** Notes that the interval changes pages of a chunk. */
    void touch(Chunk chunk) {
        if (touched.peekLast() != chunk) touched.add(chunk);
    }

    /** Records on each changed chunk when its notices were logged. */
    void stamp(long epoch) {
        while (!touched.isEmpty()) touched.remove().noticedAt = epoch;
    }

    MessageWriter finish() {
        endRange();
        return whole.putAll(entries);
    }

    private void enter(Region region) {
        if (region.key == key) return;
        endRange();
        key = region.key;
        entries.putCode(Kind.REGION).putLong(key);
    }

    private void endRange() {
        if (fromPage < toPage) {
            entries.putCode(Kind.RANGE)
                    .putVar(fromPage)
                    .putVar(toPage - fromPage)
                    .putVar(home);
        }
        fromPage = toPage;
    }
}
