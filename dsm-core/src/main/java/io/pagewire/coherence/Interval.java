package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;

import io.pagewire.memory.Diff;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;

/** The interval that this node is closing: turns its dirty pages into diffs, pushes and write notices. Reusable. */
final class Interval {
    private final PageTable table;
    private final IntervalLog log;
    private final Scopes scopes;
    private final Migration migration;
    private final boolean pushes;
    private final NoticeWriter notices = new NoticeWriter();
    private final DiffSender diffSender;
    private final PushSender pushSender;
    private final MessageWriter diff = new MessageWriter();
    private long number;
    private boolean forBarrier;

    Interval(
            Post post,
            PageTable table,
            IntervalLog log,
            Scopes scopes,
            Migration migration,
            DiffSender diffSender,
            DirectPushes direct,
            boolean pushes) {
        this.table = table;
        this.log = log;
        this.scopes = scopes;
        this.migration = migration;
        this.diffSender = diffSender;
        this.pushes = pushes;
        pushSender = new PushSender(post, table, diffSender, direct, notices);
    }

    long pagesPushed() {
        return pushSender.pagesPushed();
    }

    void begin(boolean atBarrier) {
        number = log.time.get(table.rank) + 1;
        forBarrier = atBarrier;
        notices.clear();
        diffSender.begin(atBarrier);
    }

    void clean(Chunk chunk, long pages) {
        // A home's own writes need no diff. Their notice ends every other copy, until the page is fetched again.
        long ended = pages & chunk.shared;
        ended &= ~pushSender.update(chunk, ended, number, pushes && forBarrier);
        chunk.shared &= ~ended;
        table.dirty.watch(chunk);
        table.dropTwins(chunk, ended);

        long sent = 0;
        table.pagePasses += 2L * Long.bitCount(pages & ~chunk.own);
        for (long rest = pages & ~chunk.own; rest != 0; rest &= rest - 1) {
            int slot = first(rest);
            if (!Diff.encode(chunk.address(slot), table.twinOf(chunk, slot), chunk.region.shift, diff.clear())) {
                continue;
            }
            chunk.overtaken |= chunk.fetching & (1L << slot);
            notices.touch(chunk);
            if (diffSender.tryInline(chunk, slot, diff)) continue;
            diffSender.send(chunk, slot, diff);
            sent |= 1L << slot;
        }
        notices.add(chunk, ended | sent);
        if (sent != 0) migration.onDiffsSent(chunk, sent);
    }

    /** Lets other messages be handled before the next pages are cleaned. */
    void suspend() {
        diffSender.flush();
    }

    /** Logs the interval, unless it turned out to be empty. */
    void close() {
        // What has been cleaned can be evicted now.
        table.grown = true;
        diffSender.finish(number, notices);
        scopes.writeInterval(notices);
        MessageWriter written = notices.finish();
        if (written.length() == 0) return;
        log.append(table.rank, number, written.buffer(), 0, written.length());
        notices.stamp(++table.epoch);
        migration.onIntervalClosed();
    }
}
