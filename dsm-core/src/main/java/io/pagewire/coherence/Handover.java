package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;

import io.pagewire.coherence.Plan.Move;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.Post;
import java.util.ArrayDeque;

/**
 * Carries out the moves of a {@link Plan} on one node, while all nodes are paused.
 *
 * <p>The old home sends the page even if the new one has a valid copy. A store by one of its threads may be landing at
 * that moment, and is safe only if it is either in what was sent or different from the twin that stays behind.
 */
final class Handover {
    private final Post post;
    private final PageTable table;
    private final Fetcher fetcher;
    private final Subscriptions subscriptions;
    private final Migration migration;
    private final ArrayDeque<Move> outgoing = new ArrayDeque<>();

    /** Can go below zero for a while, as pages may arrive ahead of the plan. */
    private long pagesExpected;

    private long homesMoved;

    Handover(Post post, PageTable table, Fetcher fetcher, Subscriptions subscriptions, Migration migration) {
        this.post = post;
        this.table = table;
        this.fetcher = fetcher;
        this.subscriptions = subscriptions;
        this.migration = migration;
        post.on(MessageType.HANDOVER, this::onPages);
    }

    long homesMoved() {
        return homesMoved;
    }

    void begin(Plan plan) {
        for (Move move : plan.moves) {
            Chunk chunk = move.chunk();
            subscriptions.forget(chunk, move.pages());
            if (move.to() == post.rank()) {
                pagesExpected += Long.bitCount(move.pages());
                continue;
            }
            long own = move.pages() & chunk.own;
            if (own != 0) outgoing.add(new Move(chunk, own, move.to()));
            // What the old home sends may hold writes that have had no notice, and now never will.
            chunk.setHome(move.pages() & ~own, move.to());
            fetcher.invalidate(chunk, move.pages() & ~own, 0);
        }
    }

    boolean hasPagesToSend() {
        return !outgoing.isEmpty();
    }

    boolean hasAllPages() {
        return pagesExpected == 0;
    }

    /** Gives up the next chunk's pages, once every diff for them has been applied. Layout: a set of pages, contents. */
    void sendNext() {
        Move move = outgoing.remove();
        Chunk chunk = move.chunk();
        long pages = move.pages();
        table.makeResident(chunk, pages);
        for (long rest = pages & chunk.writable & ~chunk.twinned; rest != 0; rest &= rest - 1) {
            table.makeTwin(chunk, first(rest));
        }
        for (long left = pages; left != 0; ) {
            long part = Chunk.firstFew(left, Limits.PAGES_PER_MESSAGE);
            left &= ~part;
            post.send(move.to(), chunk.appendContents(chunk.write(post.begin(MessageType.HANDOVER), part), part));
        }
        chunk.setHome(pages, move.to());
        chunk.own &= ~pages;
        chunk.shared &= ~pages;
        if (chunk.subscribers != null) chunk.subscribers.removeAll(pages);
        table.dropTwins(chunk, pages & ~chunk.writable);
        table.changed(chunk, pages);
        migration.onLost(chunk);
    }

    private void onPages(int from, MessageReader in) {
        Chunk chunk = table.readChunk(in);
        long pages = chunk.readPages(in);
        for (long rest = pages; rest != 0; rest &= rest - 1) fetcher.install(chunk, first(rest), in);
        chunk.setHome(pages, post.rank());
        table.becomeHome(chunk, pages);
        table.dropTwins(chunk, pages);
        fetcher.validate(chunk, pages);
        pagesExpected -= Long.bitCount(pages);
        homesMoved += Long.bitCount(pages);
    }
}
