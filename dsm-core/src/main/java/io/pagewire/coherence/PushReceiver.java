package io.pagewire.coherence;

import io.pagewire.memory.Diff;
import io.pagewire.wire.MessageQueue;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.Post;
import java.util.ArrayDeque;
import org.agrona.collections.Int2ObjectHashMap;

/**
 * Takes pushed diffs. Each must be applied at its place among the write notices, but travels by another road. One that
 * is early is kept until its notice comes. When the notice is first, the pages are invalid and wait for the push.
 */
final class PushReceiver {
    /** Pages that wait for one push. */
    private record Late(long interval, Chunk chunk, long pages) {}

    /** The pushes of one home, which come in the order of their notices. */
    private static final class Source {
        final MessageQueue early = new MessageQueue();
        final ArrayDeque<Late> late = new ArrayDeque<>();

        /** Pushes up to this interval cannot be matched with their notices, as one was dropped. */
        long droppedUpTo;
    }

    private final PageTable table;
    private final IntervalLog log;
    private final Fetcher fetcher;
    private final Subscriptions subscriptions;
    private final long maxEarlyBytes;
    private final Int2ObjectHashMap<Source> sources = new Int2ObjectHashMap<>();

    PushReceiver(
            Post post,
            PageTable table,
            IntervalLog log,
            Fetcher fetcher,
            Subscriptions subscriptions,
            long maxEarlyBytes) {
        this.table = table;
        this.log = log;
        this.fetcher = fetcher;
        this.subscriptions = subscriptions;
        this.maxEarlyBytes = maxEarlyBytes;
        post.on(MessageType.PUSH, this::onPush);
    }

    /** Acts on the notice that a home has pushed the diffs of some pages to this node. */
    void onNotice(int home, long interval, Chunk chunk, long pushed) {
        Source source = sourceOf(home);
        long pages = pushed & ~chunk.own;
        long valid = pages & chunk.resident & ~chunk.invalid;
        while (!source.early.isEmpty() && intervalOf(source.early.peek()) < interval) source.early.remove();
        if (interval <= source.droppedUpTo) {
            fetcher.invalidate(chunk, pages, 0);
        } else if (source.early.isEmpty()) {
            // Only a page that lacks nothing else can be made valid by the push.
            long awaiting = valid & ~chunk.deferred;
            source.late.add(new Late(interval, chunk, awaiting));
            fetcher.invalidate(chunk, pages, awaiting);
        } else {
            MessageReader push = source.early.peek();
            intervalOf(push);
            apply(push, chunk, valid);
            source.early.remove();
            fetcher.invalidate(chunk, pages & ~valid, 0);
        }
        subscriptions.onUpdate(chunk, pages);
    }

    private void onPush(int home, MessageReader in) {
        Source source = sourceOf(home);
        long interval = in.getVar();
        Late late = source.late.peek();
        if (late != null && late.interval == interval) {
            source.late.remove();
            // A page whose home has moved since may be waiting again, but for the new home.
            long pages = late.chunk.withHome(late.pages & late.chunk.awaiting, home);
            apply(in, late.chunk, pages);
            fetcher.validate(late.chunk, pages);
        } else if (interval > log.time.get(home)) {
            keep(source, interval, in);
        }
    }

    /** A node that no longer meets the home at barriers would gather pushes without end. */
    private void keep(Source source, long interval, MessageReader in) {
        if (interval > source.droppedUpTo && source.early.bytes() < maxEarlyBytes) {
            source.early.add(in.buffer(), 0, in.buffer().capacity());
            return;
        }
        source.droppedUpTo = interval;
        while (in.remaining() > 0) {
            Region region = table.region(in.getLong());
            int page = in.getIndex(region.pages);
            subscriptions.cancel(region.chunkOf(page), 1L << page);
            Diff.apply(in, region.shift, 0, 0);
        }
    }

    private void apply(MessageReader in, Chunk chunk, long pages) {
        while (pages != 0 && in.remaining() > 0) {
            in.getLong();
            int slot = in.getIndex(chunk.region.pages) - chunk.firstPage();
            boolean taken = Chunk.has(pages, slot);
            Diff.apply(in, chunk.region.shift, taken ? chunk.address(slot) : 0, taken ? table.twinOf(chunk, slot) : 0);
        }
    }

    private static long intervalOf(MessageReader push) {
        Post.readType(push);
        return push.getVar();
    }

    private Source sourceOf(int home) {
        return sources.computeIfAbsent(home, unused -> new Source());
    }
}
