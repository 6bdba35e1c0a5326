package io.pagewire.coherence;

import io.pagewire.Adaptation;
import io.pagewire.DsmConfig;
import io.pagewire.memory.Pins;
import io.pagewire.wire.Post;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * The coherence protocol of one node, put together.
 *
 * <p>To release: {@link Releaser#publish}, and then send {@link Notices#write}. To acquire: {@link Notices#read}, and
 * then wait until {@link #isSettled}.
 */
public final class Coherence {
    /** What this node has done so far. See {@link io.pagewire.Stats}. */
    public record Counts(
            long remoteFaults,
            long pagesFetched,
            long diffsSent,
            long pagesPushed,
            long homesMoved,
            long residentBytes) {}

    private final PageTable table;
    private final ArrayDirectory directory;
    private final PageServer server;
    private final Home home;
    private final Subscriptions subscriptions;
    private final Fetcher fetcher;
    private final Evictor evictor;
    private final Faults faults;
    private final Scopes scopes;
    private final Cooling cooling;
    private final DiffSender diffs;
    private final DirectPushes direct;
    private final Interval interval;
    private final Releaser releaser;
    private final Notices notices;
    private final Handover handover;
    private final Reshuffle reshuffle;

    public Coherence(Post post, DsmConfig config, Limits limits, LongSupplier defaultMemoryBytes) {
        boolean inlines = config.isEnabled(Adaptation.INLINE);
        boolean pushes = config.isEnabled(Adaptation.PUSH);
        BooleanSupplier backlogged = () -> post.unacknowledgedBytes() > limits.backlogBytes();
        Budget budget =
                new Budget(post.rank(), config.memoryBytes().orElse(0), defaultMemoryBytes, limits.cachePages());
        table = new PageTable(post.rank(), post.nodes(), budget);
        directory = new ArrayDirectory(post, table);
        IntervalLog log = new IntervalLog(limits.loggedIntervals());
        Dependencies dependencies = new Dependencies(post.rank(), post.nodes());

        // As a home.
        VectorTime applied = new VectorTime();
        server = new PageServer(post, table, applied);
        home = new Home(post, table, dependencies, server, applied);

        // As a reader.
        Misses misses = new Misses();
        subscriptions = new Subscriptions(post, table, inlines || pushes ? limits.subscribedPages() : 0);
        fetcher = new Fetcher(post, table, dependencies, misses, subscriptions, limits.fetchWindowPages());
        evictor = new Evictor(table, misses);
        faults = new Faults(table, misses, fetcher, evictor, config.isEnabled(Adaptation.FETCH_AHEAD));
        PushReceiver pushed = new PushReceiver(post, table, log, fetcher, subscriptions, 2 * limits.backlogBytes());
        Deferrals deferrals = new Deferrals(fetcher);
        NoticeReader reader = new NoticeReader(table, dependencies, home, fetcher, subscriptions, pushed, deferrals);
        notices = new Notices(post, table, log, dependencies, reader, deferrals);

        // As a writer.
        scopes = new Scopes(table);
        cooling = new Cooling(table, limits.coolingNs());
        Migration migration = new Migration(table, config.isEnabled(Adaptation.MIGRATION));
        diffs = new DiffSender(post, dependencies, inlines ? limits.smallDiffBytes() : 0);
        direct = new DirectPushes(post, table, log, fetcher, subscriptions, limits.pushesDirectly());
        interval = new Interval(post, table, log, scopes, migration, diffs, direct, pushes);
        releaser = new Releaser(table.dirty, scopes, new Claims(post, table), interval, direct, backlogged);

        // With all other nodes.
        new Planner(post, table, notices, directory).listen();
        handover = new Handover(post, table, fetcher, subscriptions, migration);
        BooleanSupplier quiet = () -> releaser.isIdle() && !fetcher.hasPagesInFlight();
        reshuffle = new Reshuffle(post, table, notices, home, migration, handover, quiet, backlogged, this::drop);
    }

    public ArrayDirectory directory() {
        return directory;
    }

    public Faults faults() {
        return faults;
    }

    public Scopes scopes() {
        return scopes;
    }

    public Releaser releaser() {
        return releaser;
    }

    public Notices notices() {
        return notices;
    }

    public Reshuffle reshuffle() {
        return reshuffle;
    }

    public Pins pins() {
        return table.pins;
    }

    /**
     * Returns whether the pages that threads read without faulting, own ones and those under spans, hold all that this
     * node has had notice of. That includes notices brought by other threads, which an acquirer is not sent again.
     */
    public boolean isSettled() {
        return fetcher.spansAreCurrent() && home.isCurrent();
    }

    public boolean hasWork() {
        return releaser.hasWork(reshuffle.isRunning())
                || mayFetch()
                || notices.hasWork()
                || cooling.hasWork()
                || reshuffle.hasWork()
                || (table.grown && !table.budget.isComfortable(0))
                || (scopes.isFull() && releaser.hasNothingWaiting());
    }

    /** Returns the nanoseconds until the next call. */
    public long poll(long nowNs) {
        if (table.grown && !evictor.makeRoom(0)) {
            table.budget.checkKept(evictor.metDirtyPages() || !releaser.isIdle() || fetcher.expectsPages());
            if (evictor.metDirtyPages()) releaser.tidy();
        }
        table.grown = false;
        if (scopes.isFull()) releaser.tidy();
        direct.run();
        releaser.run(reshuffle.isRunning());
        if (mayFetch()) fetcher.run();
        cooling.poll(nowNs);
        notices.run();
        reshuffle.run();
        return server.poll(nowNs);
    }

    /** Does what is best done once the messages of the last {@link #poll} are on their way. */
    public void onSent() {
        fetcher.onSent();
    }

    public Counts counts() {
        return new Counts(
                fetcher.remoteFaults(),
                fetcher.pagesFetched(),
                diffs.diffsSent(),
                interval.pagesPushed(),
                handover.homesMoved(),
                table.budget.bytesInUse());
    }

    /** See {@link PageTable#pagePasses}. */
    public long pagePasses() {
        return table.pagePasses;
    }

    /** Returns how many intervals this node has closed or heard of. */
    public long intervalsSeen() {
        return table.epoch;
    }

    /** Sends every later access by a thread to the fault handler. Other nodes are still served. */
    public void revokeAll() {
        table.revokeAll();
    }

    /** Lets go of all memory, once no more messages are handled. */
    public void retire() {
        table.retire();
    }

    private boolean mayFetch() {
        return fetcher.hasWork() && reshuffle.isRunning() && !releaser.holdsDiffs();
    }

    private void drop(Region region) {
        fetcher.forget(region);
        subscriptions.forget(region);
        table.free(region);
    }
}
