package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;

import io.pagewire.memory.Pages;
import io.pagewire.net.Transport;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.agrona.DirectBuffer;

/**
 * Answers fetches of own pages.
 *
 * <p>Nodes that fetch the same stretches of an array form its crowd. Where multicast works, a long fetch by one of them
 * waits for the others' to come, so that one answer serves them all. It waits only while they keep asking, and whoever
 * does not come drops out of the crowd.
 *
 * <p>Layout of an answer: the diffs applied here, a set of pages, their contents.
 */
final class PageServer {
    private static final int MIN_PAGES_TO_HOLD = 8;
    private static final long QUIET_NS = 3_000_000;
    private static final long MAX_HOLD_NS = 30_000_000;

    private final Post post;
    private final PageTable table;
    private final VectorTime applied;
    private final Map<Chunk, Audience> held = new LinkedHashMap<>();
    private final BitSet readers = new BitSet();
    private boolean crowdIsAsking;
    private boolean holding;
    private long heldSinceNs;
    private long lastAskedNs;

    PageServer(Post post, PageTable table, VectorTime applied) {
        this.post = post;
        this.table = table;
        this.applied = applied;
    }

    void onFetch(int reader, Chunk chunk, long pages, long subscribing) {
        if (subscribing != 0) {
            if (chunk.subscribers == null) chunk.subscribers = new Audience();
            chunk.subscribers.add(reader, subscribing);
        }
        if (Long.bitCount(pages) >= MIN_PAGES_TO_HOLD && hold(reader, chunk, pages)) return;
        readers.clear();
        readers.set(reader);
        serve(chunk, pages);
    }

    /** Returns the nanoseconds until the next call. */
    long poll(long nowNs) {
        if (crowdIsAsking) lastAskedNs = nowNs;
        if (!holding) heldSinceNs = nowNs;
        crowdIsAsking = false;
        holding = !held.isEmpty();
        if (!holding) return Long.MAX_VALUE;
        long delayNs = Math.min(lastAskedNs + QUIET_NS - nowNs, heldSinceNs + MAX_HOLD_NS - nowNs);
        if (delayNs > 0) return delayNs;
        for (Iterator<Map.Entry<Chunk, Audience>> all = held.entrySet().iterator(); all.hasNext(); all.remove()) {
            Map.Entry<Chunk, Audience> each = all.next();
            serve(each.getKey(), each.getValue());
            each.getKey().region.crowd.and(readers);
        }
        holding = false;
        return Long.MAX_VALUE;
    }

    private boolean hold(int reader, Chunk chunk, long pages) {
        BitSet crowd = chunk.region.crowd;
        if ((pages & chunk.shared) == pages) {
            // This reader is behind another one, and is served at once so that it catches up.
            crowd.set(reader);
            crowd.set(chunk.lastReader);
            crowdIsAsking = true;
            return false;
        }
        chunk.lastReader = reader;
        if (!crowd.get(reader) || !post.multicastsTo(crowd.cardinality())) return false;
        crowdIsAsking = true;
        Audience audience = held.computeIfAbsent(chunk, unused -> new Audience());
        audience.add(reader, pages);
        if (audience.size() >= crowd.cardinality()) {
            held.remove(chunk);
            holding = false;
            serve(chunk, audience);
        }
        return true;
    }

    private void serve(Chunk chunk, Audience audience) {
        for (long left = audience.pages(); left != 0; ) {
            long pages = audience.withFirstReaders(left, readers);
            left &= ~pages;
            serve(chunk, pages);
        }
    }

    /** Sends pages to the current {@link #readers}. */
    private void serve(Chunk chunk, long pages) {
        share(chunk, pages & ~chunk.shared);
        chunk.unsettled |= pages;
        for (long left = pages; left != 0; ) {
            long part = Chunk.firstFew(left, Limits.PAGES_PER_MESSAGE);
            left &= ~part;
            MessageWriter out = post.begin(MessageType.PAGES);
            applied.write(out);
            send(chunk.write(out, part), chunk, part);
        }
    }

    /** Sends the pages' contents behind a head. A long answer to one reader is written straight into its datagram. */
    private void send(MessageWriter head, Chunk chunk, long pages) {
        int length = head.length() + Long.bitCount(pages) * Pages.BYTES;
        if (Transport.isClaimable(length) && readers.cardinality() == 1) {
            DirectBuffer message = post.claim(readers.nextSetBit(0), head, length);
            chunk.copyContents(pages, message.byteArray(), message.addressOffset() + head.length());
        } else {
            post.send(readers, chunk.appendContents(head, pages));
        }
    }

    /** Readies pages of which no other copy is valid. Only now may a twin be made: older copies would not match it. */
    private void share(Chunk chunk, long pages) {
        if (pages == 0) return;
        // The copy will hold everything written so far, so those writes need no notice.
        table.dirty.collect(chunk, pages);
        chunk.dirty &= ~pages;
        chunk.shared |= pages;
        long subscribed = pages & chunk.subscribed();
        int twins = Long.bitCount(subscribed);
        if (twins > 0 && table.budget.mayFix(twins) && table.budget.isComfortable(twins)) {
            for (long rest = subscribed; rest != 0; rest &= rest - 1) table.makeTwin(chunk, first(rest));
        }
        table.changed(chunk, 0);
    }
}
