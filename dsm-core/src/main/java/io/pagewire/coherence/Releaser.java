package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;

import io.pagewire.memory.Pages;
import io.pagewire.wire.MessageWriter;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;

/**
 * Closes this node's intervals: finds the dirty pages, claims the fresh ones, sends diffs to their homes and logs the
 * write notices. This happens only when another node is about to be told, so a lock that stays here costs none of it.
 */
public final class Releaser {
    private enum Step {
        IDLE,
        CLAIMING,
        DIFFING
    }

    private final int rank;
    private final PageTable table;
    private final IntervalLog log;
    private final Claims claims;
    private final DiffSender diffs;
    private final BooleanSupplier backlogged;
    private final NoticeWriter notices = new NoticeWriter();
    private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
    private final ArrayDeque<Chunk> noticed = new ArrayDeque<>();
    private Step step = Step.IDLE;
    private int waitingForThisInterval;
    private int chunksLeft;

    Releaser(int rank, PageTable table, IntervalLog log, Claims claims, DiffSender diffs, BooleanSupplier backlogged) {
        this.rank = rank;
        this.table = table;
        this.log = log;
        this.claims = claims;
        this.diffs = diffs;
        this.backlogged = backlogged;
    }

    /** Runs the action, in a later poll, once the log holds every write made so far. Actions keep their order. */
    public void publish(Runnable then) {
        waiting.add(then);
    }

    boolean hasWork() {
        return switch (step) {
            case IDLE -> !waiting.isEmpty();
            case CLAIMING -> claims.allAnswered();
            case DIFFING -> !backlogged.getAsBoolean();
        };
    }

    void run() {
        while (hasWork()) {
            switch (step) {
                case IDLE -> claimFreshPages();
                case CLAIMING -> beginDiffs();
                case DIFFING -> continueDiffs();
            }
        }
    }

    private void claimFreshPages() {
        waitingForThisInterval = waiting.size();
        table.collectDirty();
        for (int left = table.dirtyChunks.size(); left > 0; left--) {
            Chunk chunk = takeDirtyChunk();
            for (long rest = chunk.dirty & ~chunk.homed; rest != 0; rest &= rest - 1) {
                // A write span may cover far more than it writes. The rest is left for its real writer to claim.
                if (Pages.isZero(chunk.address(first(rest)))) chunk.dirty &= ~Long.lowestOneBit(rest);
            }
            if ((chunk.dirty & ~chunk.homed) != 0) claims.claim(chunk, chunk.dirty & ~chunk.homed);
            table.queueIfDirty(chunk);
        }
        step = Step.CLAIMING;
    }

    private void beginDiffs() {
        notices.clear();
        chunksLeft = table.dirtyChunks.size();
        step = Step.DIFFING;
        continueDiffs();
    }

    private void continueDiffs() {
        while (chunksLeft > 0) {
            chunksLeft--;
            clean(takeDirtyChunk());
            if (chunksLeft > 0 && backlogged.getAsBoolean()) {
                diffs.flush();
                return;
            }
        }
        closeInterval();
    }

    private Chunk takeDirtyChunk() {
        Chunk chunk = table.dirtyChunks.remove();
        chunk.inDirtyQueue = false;
        return chunk;
    }

    private void clean(Chunk chunk) {
        long pages = chunk.dirty & chunk.homed;
        chunk.dirty &= ~pages;
        table.queueIfDirty(chunk);

        // A home's own writes need no diff. Their notice ends every other copy, until the page is fetched again.
        long changed = pages & chunk.shared;
        chunk.shared &= ~pages;
        for (long rest = pages & ~chunk.own; rest != 0; rest &= rest - 1) {
            if (diffs.add(chunk, first(rest))) changed |= Long.lowestOneBit(rest);
        }
        if (changed == 0) return;
        chunk.overtaken |= changed & chunk.fetching;
        notices.add(chunk, changed);
        noticed.add(chunk);
    }

    private void closeInterval() {
        MessageWriter written = notices.finish();
        if (written.length() > 0) {
            long interval = log.time.get(rank) + 1;
            diffs.finish(interval);
            log.append(rank, interval, written.buffer(), 0, written.length());
            table.epoch++;
            while (!noticed.isEmpty()) noticed.remove().noticedAt = table.epoch;
        }
        step = Step.IDLE;
        for (int left = waitingForThisInterval; left > 0; left--) {
            waiting.remove().run();
        }
    }
}
