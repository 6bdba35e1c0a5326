package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;

import io.pagewire.memory.Diff;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Pushes that need no write notice. A notice goes to every node, so with one from each a barrier's cost grows as the
 * square of their number. Where only subscribers hold a page, its home instead updates them all and waits for their
 * answers before it releases anything.
 *
 * <p>A diff must not land under an older one that a notice is still bringing. So the page must have had a push with a
 * notice since anybody else wrote or fetched it, and a subscriber holds the diff back until it knows all of the home's
 * intervals. It is sure to learn them, because the home has none that is newer than its last collective.
 *
 * <p>Layout of a push: the home's last interval; then for each page its region's key, its number and its diff.
 */
final class DirectPushes {
    private record Held(int home, long follows, MessageWriter diffs) {}

    private final Post post;
    private final PageTable table;
    private final IntervalLog log;
    private final Fetcher fetcher;
    private final Subscriptions subscriptions;
    private final boolean isEnabled;
    private final MessageWriter diff = new MessageWriter();
    private final MessageReader heldReader = new MessageReader();
    private final List<Held> held = new ArrayList<>();
    private int unanswered;

    DirectPushes(
            Post post,
            PageTable table,
            IntervalLog log,
            Fetcher fetcher,
            Subscriptions subscriptions,
            boolean isEnabled) {
        this.post = post;
        this.table = table;
        this.log = log;
        this.fetcher = fetcher;
        this.subscriptions = subscriptions;
        this.isEnabled = isEnabled;
        post.on(MessageType.DIRECT_PUSH, this::onPush);
        post.on(MessageType.DIRECT_PUSH_TAKEN, (from, in) -> unanswered--);
    }

    /** Returns those of some subscribed own pages that may be pushed directly now. */
    long eligible(Chunk chunk, long pages) {
        return isEnabled && log.time.get(table.rank) == log.ownToldToAll ? pages & ~chunk.unsettled : 0;
    }

    /** Sends the changes to pages that have the same subscribers, and returns how many pages had any. */
    int send(Chunk chunk, long pages, BitSet audience) {
        MessageWriter push = post.begin(MessageType.DIRECT_PUSH).putVar(log.ownToldToAll);
        int changed = 0;
        for (long rest = pages; rest != 0; rest &= rest - 1) {
            int slot = first(rest);
            if (!Diff.encode(chunk.address(slot), chunk.twin(slot), chunk.region.shift, diff.clear())) continue;
            chunk.writePage(push, slot).putAll(diff);
            changed++;
        }
        if (changed > 0) {
            post.send(audience, push);
            unanswered += audience.cardinality();
        }
        return changed;
    }

    boolean allAnswered() {
        return unanswered == 0;
    }

    /** Takes the pushes that were held back and need not be any longer. */
    void run() {
        if (!held.isEmpty()) held.removeIf(push -> tryTake(push.home, push.follows, heldReader.wrap(push.diffs)));
    }

    private void onPush(int home, MessageReader in) {
        long follows = in.getVar();
        if (tryTake(home, follows, in)) return;
        MessageWriter diffs = new MessageWriter();
        in.copyTo(diffs, in.remaining());
        held.add(new Held(home, follows, diffs));
    }

    private boolean tryTake(int home, long follows, MessageReader in) {
        if (follows > log.time.get(home)) return false;
        while (in.remaining() > 0) {
            Region region = table.region(in.getLong());
            int page = in.getIndex(region.pages);
            Chunk chunk = region.chunkOf(page);
            apply(in, chunk, page - chunk.firstPage());
        }
        post.send(home, post.begin(MessageType.DIRECT_PUSH_TAKEN));
        return true;
    }

    private void apply(MessageReader in, Chunk chunk, int slot) {
        if (Chunk.has(chunk.resident & ~chunk.invalid, slot)) {
            Diff.apply(in, chunk.region.shift, chunk.address(slot), table.twinOf(chunk, slot));
        } else {
            Diff.apply(in, chunk.region.shift, 0, 0);
            fetcher.invalidate(chunk, 1L << slot, 0);
        }
        subscriptions.onUpdate(chunk, 1L << slot);
    }
}
