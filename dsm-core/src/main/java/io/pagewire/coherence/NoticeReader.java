package io.pagewire.coherence;

import io.pagewire.coherence.NoticeWriter.Kind;
import io.pagewire.memory.Diff;
import io.pagewire.wire.Codes;
import io.pagewire.wire.MalformedMessageException;
import io.pagewire.wire.MessageReader;
import org.jspecify.annotations.Nullable;

/** Acts on what a {@link NoticeWriter} wrote: updates the cached pages that it can, and invalidates the others. */
final class NoticeReader {
    private static final Kind[] KINDS = Kind.values();

    private final PageTable table;
    private final Dependencies dependencies;
    private final Home home;
    private final Fetcher fetcher;
    private final Subscriptions subscriptions;
    private final PushReceiver pushes;
    private final Deferrals deferrals;
    private final VectorTime skipped = new VectorTime();

    // The interval being read.
    private int writer;
    private long interval;
    private boolean deferring;
    private @Nullable Region region;

    NoticeReader(
            PageTable table,
            Dependencies dependencies,
            Home home,
            Fetcher fetcher,
            Subscriptions subscriptions,
            PushReceiver pushes,
            Deferrals deferrals) {
        this.table = table;
        this.dependencies = dependencies;
        this.home = home;
        this.fetcher = fetcher;
        this.subscriptions = subscriptions;
        this.pushes = pushes;
        this.deferrals = deferrals;
    }

    /** Applies one interval's notices, or those of a summary if the interval is 0. */
    void apply(MessageReader in, int length, int ofWriter, long ofInterval, boolean defer) {
        table.epoch++;
        writer = ofWriter;
        interval = ofInterval;
        deferring = defer;
        for (int end = in.position() + length; in.position() < end; ) {
            switch (Codes.read(in, KINDS)) {
                case REGION -> region = table.region(in.getLong());
                case RANGE -> readRange(in);
                case PUSHED -> readPushed(in);
                case INLINE -> readDiffs(in, false);
                case CARRIED -> readDiffs(in, true);
                case SCOPE -> readScope(in);
            }
        }
        region = null;
    }

    /** Takes from an interval that this node knows only by a summary the diffs which it carries for own pages. */
    void salvage(MessageReader in, int length, int ofWriter, long ofInterval) {
        int end = in.position() + length;
        while (in.position() < end) {
            Kind kind = Codes.read(in, KINDS);
            if (kind != Kind.CARRIED && kind != Kind.INLINE) break;
            boolean own = in.getIndex(table.nodes) == table.rank;
            int diffsLength = in.getCount();
            if (own && kind == Kind.CARRIED) {
                home.onCarried(ofWriter, ofInterval, in.buffer(), in.position(), diffsLength);
            }
            in.take(diffsLength);
        }
        in.seek(end);
    }

    private void readRange(MessageReader in) {
        Region of = region;
        if (of == null) throw new MalformedMessageException("a write notice names no array");
        int fromPage = in.getIndex(of.pages);
        int toPage = fromPage + in.getIndex(of.pages - fromPage + 1);
        int pagesHome = in.getIndex(table.nodes);
        if (interval != 0) dependencies.add(pagesHome, writer, interval);
        for (int page = fromPage; page < toPage; page = Chunk.nextStart(page)) {
            Chunk chunk = of.chunkOf(page);
            outdate(chunk, noticed(chunk, chunk.within(page, toPage), pagesHome));
        }
    }

    private void readPushed(MessageReader in) {
        Chunk chunk = table.readChunk(in);
        long pages = noticed(chunk, chunk.readPages(in), writer);
        boolean toHere = false;
        for (int left = in.getCount(); left > 0; left--) toHere |= in.getVar() == table.rank;
        if (toHere) {
            pushes.onNotice(writer, interval, chunk, pages);
        } else {
            outdate(chunk, pages);
        }
    }

    private void readDiffs(MessageReader in, boolean carried) {
        int pagesHome = in.getIndex(table.nodes);
        int length = in.getCount();
        if (carried) {
            dependencies.addCarried(pagesHome, writer, interval);
            if (pagesHome == table.rank) home.onCarried(writer, interval, in.buffer(), in.position(), length);
            skipped.read(in, table.nodes);
        } else {
            dependencies.add(pagesHome, writer, interval);
        }
        // Such a copy may also hold a later write by the home, which had no notice and which this diff would undo.
        boolean tooOld = fetcher.mayHaveFetched(pagesHome, writer, interval);
        for (long key = in.getLong(); key != 0; key = in.getLong()) {
            Region of = table.region(key);
            int page = in.getIndex(of.pages);
            Chunk chunk = of.chunkOf(page);
            int slot = page - chunk.firstPage();
            long cached = noticed(chunk, 1L << slot, pagesHome);
            if (!tooOld && (cached & chunk.resident & ~chunk.invalid) != 0) {
                Diff.apply(in, of.shift, chunk.address(slot), table.twinOf(chunk, slot));
            } else {
                Diff.apply(in, of.shift, 0, 0);
                outdate(chunk, cached);
            }
            if (writer == pagesHome) subscriptions.onUpdate(chunk, cached);
        }
    }

    private void readScope(MessageReader in) {
        long scope = in.getLong();
        Chunk chunk = table.readChunk(in);
        deferrals.tie(scope, chunk, chunk.readPages(in));
    }

    /** Records that another node wrote some pages, and returns those of them that are only cached here. */
    private long noticed(Chunk chunk, long pages, int pagesHome) {
        table.learnHome(chunk, pages, pagesHome);
        chunk.noticedAt = table.epoch;
        chunk.unsettled |= pages;
        if (chunk.history != null) chunk.history.onForeignWrite(pages);
        return pages & ~chunk.own;
    }

    private void outdate(Chunk chunk, long pages) {
        long later = deferring ? pages & ~chunk.invalid : 0;
        deferrals.defer(chunk, later);
        fetcher.invalidate(chunk, pages & ~later, 0);
    }
}
