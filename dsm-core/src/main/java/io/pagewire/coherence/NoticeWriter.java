package io.pagewire.coherence;

import io.pagewire.wire.MessageWriter;

/**
 * Writes an interval's write notices, joining neighbouring pages into ranges. {@link NoticeReader} reads them.
 *
 * <p>Layout: entries, each led by its {@link Kind}. {@code REGION} gives the key for the entries after it. {@code
 * RANGE} has the first page, the count and the home.
 */
final class NoticeWriter {
    enum Kind {
        REGION,
        RANGE
    }

    private final MessageWriter out = new MessageWriter();
    private long key;
    private int fromPage;
    private int toPage;
    private int home;

    void clear() {
        out.clear();
        key = 0;
    }

    /** Adds pages whose homes are known. */
    void add(Chunk chunk, long pages) {
        if (pages == 0) return;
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

    MessageWriter finish() {
        endRange();
        return out;
    }

    private void enter(Region region) {
        if (region.key == key) return;
        endRange();
        key = region.key;
        out.putCode(Kind.REGION).putLong(key);
    }

    private void endRange() {
        if (fromPage < toPage) {
            out.putCode(Kind.RANGE).putVar(fromPage).putVar(toPage - fromPage).putVar(home);
        }
        fromPage = toPage;
    }
}
