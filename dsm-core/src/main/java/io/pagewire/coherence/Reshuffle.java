package io.pagewire.coherence;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Moves homes and frees arrays, during a short pause of the whole protocol. Every node stops closing intervals and
 * fetching, and all learn all notices. So no diff or fetch is ever on its way to an old home or a freed array, and
 * nothing has to be forwarded or remembered. Threads go on computing, and the pause never waits for one.
 */
public final class Reshuffle {
    private enum Step {
        RUNNING,
        /** Letting the interval and the fetches that are under way finish. */
        PAUSING,
        AWAITING_PLAN,
        EXECUTING,
        AWAITING_RESUME
    }

    private final Post post;
    private final PageTable table;
    private final Notices notices;
    private final Home home;
    private final Migration migration;
    private final Handover handover;
    private final BooleanSupplier quiet;
    private final BooleanSupplier backlogged;
    private final Consumer<Region> dropRegion;
    private final List<Region> toFree = new ArrayList<>();
    private Step step = Step.RUNNING;
    private Plan plan = new Plan();
    private long roundsSeen;
    private boolean requested;

    Reshuffle(
            Post post,
            PageTable table,
            Notices notices,
            Home home,
            Migration migration,
            Handover handover,
            BooleanSupplier quiet,
            BooleanSupplier backlogged,
            Consumer<Region> dropRegion) {
        this.post = post;
        this.table = table;
        this.notices = notices;
        this.home = home;
        this.migration = migration;
        this.handover = handover;
        this.quiet = quiet;
        this.backlogged = backlogged;
        this.dropRegion = dropRegion;
        post.on(MessageType.PAUSE, this::onPause);
        post.on(MessageType.PLAN, this::onPlan);
        post.on(MessageType.RESUME, (from, in) -> step = Step.RUNNING);
    }

    public void free(Region region) {
        toFree.add(region);
    }

    boolean isRunning() {
        return step == Step.RUNNING;
    }

    /** Returns whether a region has been freed on every node. */
    public boolean hasFreed(Region region) {
        return region.isFreed() && (step != Step.AWAITING_RESUME || !plan.freedKeys.contains(region.key));
    }

    boolean hasWork() {
        return switch (step) {
            case RUNNING -> !requested && (migration.wantsRound() || !toFree.isEmpty());
            case PAUSING -> quiet.getAsBoolean();
            case EXECUTING ->
                home.isCurrent() && (handover.hasPagesToSend() ? !backlogged.getAsBoolean() : handover.hasAllPages());
            case AWAITING_PLAN, AWAITING_RESUME -> false;
        };
    }

    void run() {
        while (hasWork()) {
            if (step == Step.RUNNING) {
                requested = true;
                post.send(0, post.begin(MessageType.PAUSE_REQUEST).putVar(roundsSeen));
            } else if (step == Step.PAUSING) {
                report();
            } else if (handover.hasPagesToSend()) {
                handover.sendNext();
            } else {
                finish();
            }
        }
    }

    private void onPause(int from, MessageReader in) {
        roundsSeen++;
        requested = false;
        step = Step.PAUSING;
    }

    /** Layout: notices, this node's spare pages, its proposals, the keys of the regions to free. */
    private void report() {
        MessageWriter out = post.begin(MessageType.PAUSED);
        notices.write(0, out);
        migration.writeProposals(out.putVar(table.budget.sparePages()));
        toFree.forEach(region -> out.putLong(region.key));
        toFree.clear();
        post.send(0, out);
        step = Step.AWAITING_PLAN;
    }

    private void onPlan(int from, MessageReader in) {
        notices.readQuietly(from, in);
        plan = Plan.read(in, table);
        if (plan.hadProposals) migration.onRoundWithProposals();
        handover.begin(plan);
        step = Step.EXECUTING;
    }

    private void finish() {
        for (long key : plan.freedKeys) {
            Region region = table.regions.get(key);
            if (region != null) dropRegion.accept(region);
        }
        toFree.removeIf(Region::isFreed);
        plan.moves.clear();
        post.send(0, post.begin(MessageType.PLAN_DONE));
        step = Step.AWAITING_RESUME;
    }
}
