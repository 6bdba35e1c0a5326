package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;
import static io.pagewire.wire.Invariant.check;

import io.pagewire.memory.Diff;
import io.pagewire.memory.Pages;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Invalidates cached pages, and fetches them from their homes: for a thread that misses, or for an open span. */
final class Fetcher {
    private final Post post;
    private final PageTable table;
    private final Dependencies dependencies;
    private final Misses misses;
    private final Subscriptions subscriptions;
    private final int windowPages;
    private final ArrayDeque<Chunk> wantedChunks = new ArrayDeque<>();

    /** For each home, the diffs that it had applied when it last served this node. */
    private final VectorTable inCopiesFrom;

    private final VectorTime scratch = new VectorTime();
    private int pagesInFlight;
    /** The chunk of a fetch that is about to go and has none ahead of it. */
    private @Nullable Chunk leading;

    private long pagesRefreshing;
    private long remoteFaults;
    private long pagesFetched;

    Fetcher(
            Post post,
            PageTable table,
            Dependencies dependencies,
            Misses misses,
            Subscriptions subscriptions,
            int windowPages) {
        this.post = post;
        this.table = table;
        this.dependencies = dependencies;
        this.misses = misses;
        this.subscriptions = subscriptions;
        this.windowPages = windowPages;
        inCopiesFrom = new VectorTable(post.nodes());
        post.on(MessageType.PAGES, this::onPages);
    }

    long remoteFaults() {
        return remoteFaults;
    }

    long pagesFetched() {
        return pagesFetched;
    }

    void countFault() {
        remoteFaults++;
    }

    boolean hasWork() {
        return !wantedChunks.isEmpty() && pagesInFlight < windowPages;
    }

    boolean isWindowFull() {
        return pagesInFlight >= windowPages;
    }

    boolean expectsPages() {
        return pagesInFlight > 0 || !wantedChunks.isEmpty();
    }

    boolean hasPagesInFlight() {
        return pagesInFlight > 0;
    }

    /** Returns whether every page under an open span is valid. */
    boolean spansAreCurrent() {
        return pagesRefreshing == 0;
    }

    /** Returns whether a copy from this home may already hold a writer's interval, and later writes over it. */
    boolean mayHaveFetched(int home, int writer, long interval) {
        return inCopiesFrom.has(home) && inCopiesFrom.of(home).get(writer) >= interval;
    }

    /** Marks pages of other homes as out of date. Of these, {@code awaiting} lack nothing but a push. */
    void invalidate(Chunk chunk, long pages, long awaiting) {
        if (pages == 0) return;
        long newly = pages & ~chunk.invalid;
        long waitedInVain = pages & chunk.awaiting;
        chunk.invalid |= pages;
        chunk.deferred &= ~pages;
        chunk.outdated |= pages & chunk.fetching;
        chunk.awaiting = (chunk.awaiting & ~pages) | awaiting;
        table.changed(chunk, newly);
        long pinned = pages & ~chunk.refreshing & table.pinned(chunk, false);
        chunk.refreshing |= pinned;
        chunk.used |= pinned;
        pagesRefreshing += Long.bitCount(pinned);
        if (want(chunk, pinned | waitedInVain)) remoteFaults++;
    }

    /** Has invalid pages fetched, and returns whether any of them was not on its way already. */
    boolean want(Chunk chunk, long pages) {
        long unasked = pages & ~chunk.incoming();
        if (unasked == 0) return false;
        if (chunk.wanted == 0) wantedChunks.add(chunk);
        chunk.wanted |= unasked;
        table.reserve(chunk, unasked);
        return true;
    }

    /** Layout of a fetch: the dependencies, a set of pages, those of them to subscribe to. */
    void run() {
        while (hasWork()) {
            Chunk chunk = wantedChunks.remove();
            long subscribing = subscriptions.onFetch(chunk, chunk.wanted);
            while (chunk.wanted != 0) {
                long pages = chunk.withFirstHome(chunk.wanted);
                int home = chunk.home(first(pages));
                MessageWriter out = post.begin(MessageType.FETCH);
                dependencies.writeFor(home, out);
                post.send(home, chunk.write(out, pages).putLong(pages & subscribing));
                chunk.wanted &= ~pages;
                chunk.fetching |= pages;
                if (pagesInFlight == 0) leading = chunk;
                pagesInFlight += Long.bitCount(pages);
            }
        }
    }

    /** Has the system back a fresh page while its fetch travels, as that takes about as long. */
    void onSent() {
        if (leading == null) return;
        long fresh = leading.fetching & ~leading.resident;
        if (fresh != 0) Pages.touch(leading.address(first(fresh)));
        leading = null;
    }

    /** Takes a whole copy into a page. Writes that local threads have not diffed yet are kept. */
    void install(Chunk chunk, int slot, MessageReader in) {
        long copy = in.take(Pages.BYTES);
        if (Chunk.has(chunk.writable, slot)) {
            table.pagePasses += 2;
            Diff.merge(in.base(), copy, chunk.region.shift, chunk.address(slot), table.twinOf(chunk, slot));
        } else {
            Pages.copy(in.base(), copy, null, chunk.address(slot));
        }
        chunk.resident |= 1L << slot;
        chunk.reserved |= 1L << slot;
    }

    /** Notes that pages now hold everything that this node has had notice of. */
    void validate(Chunk chunk, long pages) {
        pagesRefreshing -= Long.bitCount(chunk.refreshing & pages);
        chunk.refreshing &= ~pages;
        chunk.wanted &= ~pages;
        chunk.awaiting &= ~pages;
        chunk.deferred &= ~pages;
        chunk.invalid &= ~pages;
        table.changed(chunk, pages);
        misses.onArrival(chunk, pages, pages);
    }

    /** Stops waiting for the pages of a region that is being freed. */
    void forget(Region region) {
        for (Chunk chunk : region.chunks) pagesRefreshing -= Long.bitCount(chunk.refreshing);
    }

    private void onPages(int home, MessageReader in) {
        inCopiesFrom.of(home).raise(scratch.read(in, post.nodes()));
        Chunk chunk = table.readChunk(in);
        long pages = chunk.readPages(in);
        check((pages & ~chunk.fetching) == 0, "only pages that were asked for arrive");
        long installed = pages & ~chunk.overtaken;
        long current = installed & ~chunk.outdated;
        for (long rest = pages; rest != 0; rest &= rest - 1) {
            if (Chunk.has(installed, first(rest))) {
                install(chunk, first(rest), in);
            } else {
                in.take(Pages.BYTES);
            }
        }
        pagesInFlight -= Long.bitCount(pages);
        pagesFetched += Long.bitCount(pages);
        chunk.fetching &= ~pages;
        chunk.outdated &= ~pages;
        chunk.overtaken &= ~pages;
        chunk.used &= ~current | chunk.refreshing;
        misses.onArrival(chunk, pages, installed);
        validate(chunk, current);
        want(chunk, pages & ~current);
    }
}
