package io.pagewire.coherence;

import io.pagewire.coherence.NoticeWriter.Kind;
import io.pagewire.wire.Codes;
import io.pagewire.wire.MalformedMessageException;
import io.pagewire.wire.MessageReader;

/** Acts on what a {@link NoticeWriter} wrote: the pages that it names are out of date here. */
final class NoticeReader {
    private static final Kind[] KINDS = Kind.values();

    private final int nodes;
    private final PageTable table;
    private final Dependencies dependencies;
    private final Fetcher fetcher;

    NoticeReader(int nodes, PageTable table, Dependencies dependencies, Fetcher fetcher) {
        this.nodes = nodes;
        this.table = table;
        this.dependencies = dependencies;
        this.fetcher = fetcher;
    }

    /** Applies one interval's notices, or those of a summary if the interval is 0. */
    void apply(MessageReader in, int length, int writer, long interval) {
        table.epoch++;
        Region region = null;
        for (int end = in.position() + length; in.position() < end; ) {
            Kind kind = Codes.read(in, KINDS);
            if (kind == Kind.REGION) {
                region = table.region(in.getLong());
                continue;
            }
            if (region == null) throw new MalformedMessageException("a write notice names no array");
            int fromPage = in.getIndex(region.pages);
            int toPage = fromPage + in.getIndex(region.pages - fromPage + 1);
            int home = in.getIndex(nodes);
            if (interval != 0) dependencies.add(home, writer, interval);
            invalidate(region, fromPage, toPage, home);
        }
    }

    private void invalidate(Region region, int fromPage, int toPage, int home) {
        for (int page = fromPage; page < toPage; page = Chunk.nextStart(page)) {
            Chunk chunk = region.chunkOf(page);
            long pages = chunk.within(page, toPage);
            table.learnHome(chunk, pages, home);
            chunk.noticedAt = table.epoch;
            fetcher.invalidate(chunk, pages & ~chunk.own);
        }
    }
}
