package io.pagewire.coherence;

import static io.pagewire.coherence.Chunk.first;

import io.pagewire.memory.Pages;
import java.util.ArrayDeque;
import java.util.function.BooleanSupplier;

/**
 * Paces the closing of this node's intervals: finds the dirty pages, claims the fresh ones, and has an {@link Interval}
 * clean them. This happens only when another node is about to be told, so a lock that stays here costs none of it.
 */
public final class Releaser {
    private enum Step {
        IDLE,
        CLAIMING,
        DIFFING,
        PUSHING
    }

    private final DirtyPages dirty;
    private final Scopes scopes;
    private final Claims claims;
    private final Interval interval;
    private final DirectPushes direct;
    private final BooleanSupplier backlogged;
    private final ArrayDeque<Runnable> waiting = new ArrayDeque<>();
    private Step step = Step.IDLE;
    private boolean barrierWaiting;
    private boolean forBarrier;
    private int waitingForThisInterval;
    private int chunksLeft;

    Releaser(
            DirtyPages dirty,
            Scopes scopes,
            Claims claims,
            Interval interval,
            DirectPushes direct,
            BooleanSupplier backlogged) {
        this.direct = direct;
        this.dirty = dirty;
        this.scopes = scopes;
        this.claims = claims;
        this.interval = interval;
        this.backlogged = backlogged;
    }

    /** Runs the action, in a later poll, once the log holds every write made so far. Actions keep their order. */
    public void publish(Runnable then) {
        waiting.add(then);
    }

    /** Like {@link #publish}, and also pushes what other nodes will read after the barrier. */
    public void publishForBarrier(Runnable then) {
        barrierWaiting = true;
        publish(then);
    }

    /** Has what a barrier would push sent now. */
    public void publishEarly() {
        if (!barrierWaiting) publishForBarrier(() -> {});
    }

    /** Has an interval closed for this node's own sake, unless one is about to be. */
    void tidy() {
        if (hasNothingWaiting()) publish(() -> {});
    }

    boolean hasNothingWaiting() {
        return waiting.isEmpty();
    }

    boolean isIdle() {
        return step == Step.IDLE;
    }

    /** Returns whether some diffs have been made but not sent, so that a fetch would overtake them. */
    boolean holdsDiffs() {
        return step == Step.DIFFING;
    }

    boolean hasWork(boolean mayBegin) {
        return switch (step) {
            case IDLE -> mayBegin && !waiting.isEmpty();
            case CLAIMING -> claims.allAnswered();
            case DIFFING -> !backlogged.getAsBoolean();
            case PUSHING -> direct.allAnswered();
        };
    }

    void run(boolean mayBegin) {
        while (hasWork(mayBegin)) {
            switch (step) {
                case IDLE -> claimFreshPages();
                case CLAIMING -> beginDiffs();
                case DIFFING -> continueDiffs();
                case PUSHING -> finish();
            }
        }
    }

    private void claimFreshPages() {
        waitingForThisInterval = waiting.size();
        forBarrier = barrierWaiting;
        barrierWaiting = false;
        dirty.collectAll();
        scopes.beginInterval();
        for (int left = dirty.chunkCount(); left > 0; left--) {
            Chunk chunk = dirty.takeChunk();
            for (long rest = chunk.dirty & ~chunk.homed; rest != 0; rest &= rest - 1) {
                // A write span may cover far more than it writes. The rest is left for its real writer to claim.
                if (Pages.isZero(chunk.address(first(rest)))) chunk.dirty &= ~Long.lowestOneBit(rest);
            }
            if ((chunk.dirty & ~chunk.homed) != 0) claims.claim(chunk, chunk.dirty & ~chunk.homed);
            dirty.queueIfDirty(chunk);
        }
        step = Step.CLAIMING;
    }

    private void beginDiffs() {
        interval.begin(forBarrier);
        chunksLeft = dirty.chunkCount();
        step = Step.DIFFING;
        continueDiffs();
    }

    private void continueDiffs() {
        while (chunksLeft > 0) {
            Chunk chunk = dirty.takeChunk();
            long pages = chunk.dirty & chunk.homed;
            chunk.dirty &= ~pages;
            dirty.queueIfDirty(chunk);
            interval.clean(chunk, pages);
            if (--chunksLeft > 0 && backlogged.getAsBoolean()) {
                interval.suspend();
                return;
            }
        }
        interval.close();
        step = Step.PUSHING;
    }

    private void finish() {
        step = Step.IDLE;
        for (int left = waitingForThisInterval; left > 0; left--) {
            waiting.remove().run();
        }
    }
}
