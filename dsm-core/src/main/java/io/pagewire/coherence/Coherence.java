package io.pagewire.coherence;

import io.pagewire.memory.Pins;
import io.pagewire.wire.Post;
import java.util.function.LongSupplier;

/**
 * The coherence protocol of one node, put together.
 *
 * <p>To release: {@link Releaser#publish}, and then send {@link Notices#write}. To acquire: {@link Notices#read}, and
 * then wait until {@link #isSettled}.
 */
public final class Coherence {
    private final PageTable table;
    private final ArrayDirectory directory;
    private final Home home;
    private final Fetcher fetcher;
    private final DiffSender diffs;
    private final Releaser releaser;
    private final Notices notices;

    public Coherence(Post post, Limits limits, LongSupplier unacknowledgedBytes) {
        int nodes = post.nodes();
        IntervalLog log = new IntervalLog(limits.loggedIntervals());
        Dependencies dependencies = new Dependencies(post.rank(), nodes);
        table = new PageTable(post.rank());
        directory = new ArrayDirectory(post);
        home = new Home(post, table, dependencies);
        fetcher = new Fetcher(post, table, dependencies, limits.fetchWindowPages());
        diffs = new DiffSender(post, table, dependencies);
        releaser = new Releaser(
                post.rank(),
                table,
                log,
                new Claims(post, table),
                diffs,
                () -> unacknowledgedBytes.getAsLong() > limits.backlogBytes());
        notices = new Notices(nodes, table, log, dependencies, new NoticeReader(nodes, table, dependencies, fetcher));
    }

    public ArrayDirectory directory() {
        return directory;
    }

    public Fetcher fetcher() {
        return fetcher;
    }

    public Releaser releaser() {
        return releaser;
    }

    public Notices notices() {
        return notices;
    }

    public Pins pins() {
        return table.pins;
    }

    public Region region(long key) {
        return table.region(key);
    }

    /** Lets threads use a range of pages, after its {@link Miss} is over. */
    public void allow(Region region, int fromPage, int toPage, boolean write) {
        for (int page = fromPage; page < toPage; page = Chunk.nextStart(page)) {
            Chunk chunk = region.chunkOf(page);
            table.allow(chunk, chunk.within(page, toPage), write);
        }
    }

    /**
     * Returns whether the pages that threads read without faulting, own ones and those under spans, hold all that this
     * node has had notice of. That includes notices brought by other threads, which an acquirer is not sent again.
     */
    public boolean isSettled() {
        return fetcher.spansAreCurrent() && home.isCurrent();
    }

    public boolean hasWork() {
        return releaser.hasWork() || fetcher.hasWork();
    }

    public void run() {
        releaser.run();
        fetcher.run();
    }

    public long diffsSent() {
        return diffs.diffsSent();
    }

    public long residentBytes() {
        return table.pool.residentBytes();
    }

    /** Sends every later access by a thread to the fault handler. Other nodes are still served. */
    public void revokeAll() {
        table.revokeAll();
    }

    /** Lets go of all memory, once no more messages are handled. */
    public void retire() {
        table.retire();
    }
}
