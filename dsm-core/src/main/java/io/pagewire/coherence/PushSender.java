package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;

import io.pagewire.memory.Diff;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.BitSet;

/**
 * Keeps the subscribers of this node's own pages up to date: small diffs go inside the write notices, and at a barrier
 * the others are pushed. A subscribed page has a twin, and is served from it, so that every copy matches the next diff.
 *
 * <p>Layout of a push: the interval; then for each page its region's key, its number and its diff.
 */
final class PushSender {
    private final Post post;
    private final PageTable table;
    private final DiffSender diffs;
    private final DirectPushes direct;
    private final NoticeWriter notices;
    private final BitSet readers = new BitSet();
    private final MessageWriter diff = new MessageWriter();
    private final MessageWriter push = new MessageWriter();
    private long pagesPushed;

    PushSender(Post post, PageTable table, DiffSender diffs, DirectPushes direct, NoticeWriter notices) {
        this.direct = direct;
        this.post = post;
        this.table = table;
        this.diffs = diffs;
        this.notices = notices;
        post.on(MessageType.UNSUBSCRIBE, this::onUnsubscribe);
    }

    long pagesPushed() {
        return pagesPushed;
    }

    /** Sends the changes to dirty own pages where it can. Returns the pages whose copies stay valid. */
    long update(Chunk chunk, long dirty, long interval, boolean mayPush) {
        Audience subscribers = chunk.subscribers;
        if (subscribers == null) return 0;
        long kept = 0;
        for (long left = dirty & chunk.twinned & subscribers.pages(); left != 0; ) {
            long group = Chunk.firstFew(subscribers.withFirstReaders(left, readers), Limits.PAGES_PER_MESSAGE);
            left &= ~group;
            table.pagePasses += 2L * Long.bitCount(group);
            long unnoticed = mayPush ? direct.eligible(chunk, group) : 0;
            if (unnoticed != 0) pagesPushed += direct.send(chunk, unnoticed, readers);
            kept |= unnoticed | update(chunk, group & ~unnoticed, interval, mayPush, readers);
        }
        return kept;
    }

    private long update(Chunk chunk, long group, long interval, boolean mayPush, BitSet audience) {
        long tooLarge = 0;
        push.clear().putCode(MessageType.PUSH).putVar(interval);
        for (long rest = group; rest != 0; rest &= rest - 1) {
            int slot = first(rest);
            if (!Diff.encode(chunk.address(slot), chunk.twin(slot), chunk.region.shift, diff.clear())) continue;
            notices.touch(chunk);
            if (diffs.tryInline(chunk, slot, diff)) continue;
            tooLarge |= 1L << slot;
            if (mayPush) chunk.writePage(push, slot).putAll(diff);
        }
        if (!mayPush) return group & ~tooLarge;
        if (tooLarge != 0) {
            post.send(audience, push);
            notices.addPushed(chunk, tooLarge, audience);
            chunk.unsettled &= ~tooLarge;
            pagesPushed += Long.bitCount(tooLarge);
        }
        return group;
    }

    private void onUnsubscribe(int from, MessageReader in) {
        Region region = table.regions.get(in.getLong());
        if (region == null) return;
        Chunk chunk = region.readChunk(in);
        long pages = chunk.readPages(in);
        chunk.unsettled |= pages;
        if (chunk.subscribers != null) chunk.subscribers.remove(from, pages);
    }
}
