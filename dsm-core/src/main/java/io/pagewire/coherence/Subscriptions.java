package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;

import io.pagewire.wire.MessageType;
import io.pagewire.wire.Post;
import java.util.ArrayDeque;

/**
 * Decides which pages this node has their homes keep up to date. A page qualifies when it is fetched again after its
 * last copy was used. It is given up when two updates in a row find it unused, and its chunk is then slower to qualify
 * again, unless the subscription had paid for itself.
 */
final class Subscriptions {
    /** A chunk that has had no update for this many epochs may lose its place to another. */
    private static final int IDLE_EPOCHS_PER_NODE = 32;

    private static final int MAX_BACKOFF_SHIFT = 12;

    /**
     * So many used updates of each page have paid for the wasted ones that end a subscription, as between two phases.
     */
    private static final int UPDATES_TO_FORGIVE = 8;

    /** What is remembered of one chunk. */
    static final class Entry {
        private long subscribed;

        /** Subscribed pages that the last update found unused. */
        private long doubted;

        private long updatedAt;
        private long declinedAt;
        private long usedUpdates;
        private int cancellations;
        private int chancesToDecline;
        private boolean queued;
    }

    private final Post post;
    private final PageTable table;
    private final int maxPages;
    private final ArrayDeque<Chunk> chunks = new ArrayDeque<>();
    private int pages;

    Subscriptions(Post post, PageTable table, int maxPages) {
        this.post = post;
        this.table = table;
        this.maxPages = maxPages;
    }

    /** Returns those of the pages about to be fetched that the home should keep up to date from now on. */
    long onFetch(Chunk chunk, long fetched) {
        long again = fetched & chunk.used & chunk.resident;
        if (again == 0 || maxPages == 0) return 0;
        if (chunk.subscription == null) chunk.subscription = new Entry();
        Entry entry = chunk.subscription;
        again &= ~entry.subscribed;
        if (again == 0 || declines(entry)) return 0;
        if (pages + Long.bitCount(again) > maxPages) cancelOneIfIdle();
        if (pages + Long.bitCount(again) > maxPages) return 0;
        pages += Long.bitCount(again);
        entry.subscribed |= again;
        entry.updatedAt = table.epoch;
        if (!entry.queued) chunks.add(chunk);
        entry.queued = true;
        return again;
    }

    /** Notes that a home has sent changes for some pages, and takes their rights away to learn if they are used. */
    void onUpdate(Chunk chunk, long updated) {
        Entry entry = chunk.subscription;
        if (entry == null || (updated & entry.subscribed) == 0) return;
        long watched = updated & entry.subscribed;
        long unused = watched & ~chunk.used;
        if (unused != 0) unused &= ~table.pinned(chunk, false);
        long useless = unused & entry.doubted;
        entry.doubted = (entry.doubted & ~watched) | unused;
        entry.updatedAt = table.epoch;
        chunk.used &= ~watched;
        table.changed(chunk, watched);
        entry.usedUpdates += Long.bitCount(watched & ~unused);
        if (entry.usedUpdates >= (long) UPDATES_TO_FORGIVE * Long.bitCount(entry.subscribed)) entry.cancellations = 0;
        if (useless == 0) return;
        entry.usedUpdates = 0;
        if (entry.chancesToDecline == 0) entry.cancellations++;
        entry.chancesToDecline = 1 << Math.min(MAX_BACKOFF_SHIFT, 2 * entry.cancellations);
        cancel(chunk, useless);
    }

    /** Tells the homes to stop. Layout: a set of pages. */
    void cancel(Chunk chunk, long cancelled) {
        forget(chunk, cancelled);
        for (long rest = cancelled; rest != 0; ) {
            long same = chunk.withFirstHome(rest);
            post.send(chunk.home(first(same)), chunk.write(post.begin(MessageType.UNSUBSCRIBE), same));
            rest &= ~same;
        }
    }

    /** Notes that the subscriptions to some pages have ended, with their home or their array. */
    void forget(Chunk chunk, long ended) {
        Entry entry = chunk.subscription;
        if (entry == null) return;
        pages -= Long.bitCount(entry.subscribed & ended);
        entry.subscribed &= ~ended;
        entry.doubted &= ~ended;
    }

    void forget(Region region) {
        region.chunks.forEach(chunk -> forget(chunk, -1));
        chunks.removeIf(chunk -> chunk.region == region);
    }

    /** All fetches between two notices are one chance. */
    private boolean declines(Entry entry) {
        if (entry.declinedAt == table.epoch) return true;
        if (entry.chancesToDecline == 0) return false;
        entry.chancesToDecline--;
        entry.declinedAt = table.epoch;
        return true;
    }

    private void cancelOneIfIdle() {
        Chunk chunk = chunks.poll();
        Entry entry = chunk == null ? null : chunk.subscription;
        if (chunk == null || entry == null) return;
        if (table.epoch - entry.updatedAt > (long) IDLE_EPOCHS_PER_NODE * post.nodes()) cancel(chunk, entry.subscribed);
        entry.queued = entry.subscribed != 0;
        if (entry.queued) chunks.add(chunk);
    }
}
