package io.pagewire.membership;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import java.util.BitSet;

/**
 * Who has left. A node that leaves tells rank 0 and goes on serving; rank 0 ends the job when all have.
 *
 * <p>Rank 0 passes the news on in batches, after a short delay. At a normal end it is then never sent. And where a node
 * left because of an exception, its abort arrives first, so the others report the cause and not the symptom.
 */
public final class Departures {
    private static final long NEWS_DELAY_NS = 250_000_000;

    private final Post post;
    private final Runnable onEnd;
    private final BitSet left = new BitSet();
    private int earliestLeaver;
    private long collectivesPossible = Long.MAX_VALUE;

    // Rank 0's own record, which runs ahead of the news.
    private final BitSet reported = new BitSet();
    private int reportedLeaver;
    private long reportedCollectives = Long.MAX_VALUE;
    private boolean hasNews;
    private boolean newsScheduled;
    private long newsDueNs;

    public Departures(Post post, Runnable onEnd) {
        this.post = post;
        this.onEnd = onEnd;
        post.on(MessageType.LEAVE, this::onLeave);
        post.on(MessageType.LEFT, this::onLeft);
        post.on(MessageType.END, (from, in) -> onEnd.run());
    }

    /** Layout: the number of collectives that this node has entered. No later one can complete. */
    public void leave(long collectivesEntered) {
        post.send(0, post.begin(MessageType.LEAVE).putVar(collectivesEntered));
    }

    /** Returns the nodes that are known to have left. */
    public BitSet left() {
        return left;
    }

    /** Returns whether rank 0, if this is it, has heard of any node leaving. */
    public boolean hasBegun() {
        return !reported.isEmpty();
    }

    /** Returns whether a node left without entering the collective with this number. */
    public boolean rulesOut(long collective) {
        return collective > collectivesPossible;
    }

    /** Returns the node that left after the fewest collectives. */
    public int earliestLeaver() {
        return earliestLeaver;
    }

    /** Layout of the news: the earliest leaver, its number of collectives, all that have left. */
    public long poll(long nowNs) {
        if (!hasNews) return Long.MAX_VALUE;
        if (!newsScheduled) newsDueNs = nowNs + NEWS_DELAY_NS;
        newsScheduled = true;
        if (newsDueNs - nowNs > 0) return newsDueNs - nowNs;
        hasNews = false;
        newsScheduled = false;
        MessageWriter news = post.begin(MessageType.LEFT)
                .putVar(reportedLeaver)
                .putVar(reportedCollectives)
                .putBlob(reported.toByteArray());
        post.sendToAll(news);
        return Long.MAX_VALUE;
    }

    private void onLeave(int from, MessageReader in) {
        long collectives = in.getVar();
        if (collectives < reportedCollectives) {
            reportedCollectives = collectives;
            reportedLeaver = from;
        }
        reported.set(from);
        hasNews = true;
        if (reported.cardinality() == post.nodes()) {
            post.sendToOthers(post.begin(MessageType.END));
            onEnd.run();
        }
    }

    private void onLeft(int from, MessageReader in) {
        earliestLeaver = in.getIndex(post.nodes());
        collectivesPossible = in.getVar();
        left.or(BitSet.valueOf(in.getBlob()));
    }
}
