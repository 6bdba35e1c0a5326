package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;
import static io.pagewire.wire.Invariant.check;

import io.pagewire.memory.Diff;
import io.pagewire.memory.Pages;
import io.pagewire.memory.Pins;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Invalidates cached pages, and fetches them from their homes: for a thread that misses, or for an open span. */
public final class Fetcher {
    private final Post post;
    private final PageTable table;
    private final Dependencies dependencies;
    private final int windowPages;
    private final ArrayDeque<Chunk> wantedChunks = new ArrayDeque<>();
    private final List<Miss> misses = new ArrayList<>();
    private final ArrayDeque<Miss> spareMisses = new ArrayDeque<>();
    private final Pins.RangeVisitor<Chunk> refresher = this::refresh;
    private int pagesInFlight;
    private long pagesRefreshing;
    private long remoteFaults;
    private long pagesFetched;

    Fetcher(Post post, PageTable table, Dependencies dependencies, int windowPages) {
        this.post = post;
        this.table = table;
        this.dependencies = dependencies;
        this.windowPages = windowPages;
        post.on(MessageType.PAGES, this::onPages);
    }

    public long remoteFaults() {
        return remoteFaults;
    }

    public long pagesFetched() {
        return pagesFetched;
    }

    /** Starts fetching the invalid pages of a range. Every miss is ended by {@link #end}. */
    public Miss begin(Region region, int fromPage, int toPage) {
        Miss miss = spareMisses.isEmpty() ? new Miss() : spareMisses.remove();
        miss.begin(region, fromPage, toPage, table.epoch);
        boolean askedAnew = false;
        for (int page = fromPage; page < toPage; page = Chunk.nextStart(page)) {
            Chunk chunk = region.chunkOf(page);
            long pages = chunk.within(page, toPage) & chunk.invalid;
            miss.need(chunk, pages);
            askedAnew |= want(chunk, pages);
        }
        if (askedAnew) remoteFaults++;
        misses.add(miss);
        return miss;
    }

    public void end(Miss miss) {
        miss.end();
        misses.remove(miss);
        spareMisses.add(miss);
    }

    boolean hasWork() {
        return !wantedChunks.isEmpty() && pagesInFlight < windowPages;
    }

    /** Returns whether every page under an open span is valid. */
    boolean spansAreCurrent() {
        return pagesRefreshing == 0;
    }

    void invalidate(Chunk chunk, long pages) {
        long newly = pages & ~chunk.invalid;
        chunk.invalid |= pages;
        chunk.outdated |= pages & chunk.fetching;
        table.updateRights(chunk, newly);
        if (pages != 0 && chunk.region.isMapped()) {
            int fromPage = chunk.firstPage() + first(pages);
            int toPage = chunk.firstPage() + Chunk.PAGES - Long.numberOfLeadingZeros(pages);
            table.pins.visitPinned(chunk.region.mapping(), fromPage, toPage, chunk, refresher);
        }
    }

    /** Layout of a fetch: the dependencies, this node's epoch, a set of pages. */
    void run() {
        while (hasWork()) {
            Chunk chunk = wantedChunks.remove();
            while (chunk.wanted != 0) {
                long pages = chunk.withFirstHome(chunk.wanted);
                int home = chunk.home(first(pages));
                MessageWriter out = post.begin(MessageType.FETCH);
                dependencies.writeFor(home, out);
                post.send(home, chunk.write(out.putVar(table.epoch), pages));
                chunk.wanted &= ~pages;
                chunk.fetching |= pages;
                pagesInFlight += Long.bitCount(pages);
            }
        }
    }

    private void refresh(Chunk chunk, int fromPage, int toPage) {
        long pages = chunk.within(fromPage, toPage) & chunk.invalid & ~chunk.refreshing;
        chunk.refreshing |= pages;
        pagesRefreshing += Long.bitCount(pages);
        if (want(chunk, pages)) remoteFaults++;
    }

    /** Returns whether any of the pages had not been asked for yet. */
    private boolean want(Chunk chunk, long pages) {
        long unasked = pages & ~chunk.wanted & ~chunk.fetching;
        if (unasked != 0 && chunk.wanted == 0) wantedChunks.add(chunk);
        chunk.wanted |= unasked;
        return unasked != 0;
    }

    private void onPages(int from, MessageReader in) {
        long askedAt = in.getVar();
        Chunk chunk = table.readChunk(in);
        long pages = chunk.readPages(in);
        check((pages & ~chunk.fetching) == 0, "only pages that were asked for arrive");
        long installed = pages & ~chunk.overtaken;
        long current = installed & ~chunk.outdated;
        for (long rest = pages; rest != 0; rest &= rest - 1) {
            long copy = in.take(Pages.BYTES);
            if ((installed & Long.lowestOneBit(rest)) != 0) install(chunk, first(rest), in, copy);
        }
        table.markResident(chunk, installed);
        pagesInFlight -= Long.bitCount(pages);
        pagesFetched += Long.bitCount(pages);
        pagesRefreshing -= Long.bitCount(chunk.refreshing & current);
        chunk.fetching &= ~pages;
        chunk.outdated &= ~pages;
        chunk.overtaken &= ~pages;
        chunk.refreshing &= ~current;
        chunk.invalid &= ~current;
        table.updateRights(chunk, current);
        want(chunk, pages & ~current);
        for (int i = 0; i < misses.size(); i++) {
            misses.get(i).onInstalled(chunk, current, table.epoch);
            misses.get(i).onInstalled(chunk, installed, askedAt);
        }
    }

    private void install(Chunk chunk, int slot, MessageReader in, long copy) {
        if ((chunk.writable >>> slot & 1) != 0) {
            Diff.merge(in.base(), copy, chunk.region.shift, chunk.address(slot), table.twinOf(chunk, slot));
        } else {
            Pages.copy(in.base(), copy, null, chunk.address(slot));
        }
    }
}
