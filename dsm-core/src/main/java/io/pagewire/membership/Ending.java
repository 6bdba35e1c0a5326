package io.pagewire.membership;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.net.Transport;
import io.pagewire.wire.Codes;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import org.jspecify.annotations.Nullable;

/** How the job ends on this node, well or badly. A node that has told the others stays until they have acknowledged. */
public final class Ending {
    private static final Reason[] REASONS = Reason.values();
    private static final long LINGER_NS = 2_000_000_000L;
    private static final int MAX_MESSAGE_CHARS = 4000;

    private final Transport transport;
    private @Nullable Post post;
    private @Nullable DsmException failure;
    private boolean over;
    private boolean lingers;
    private boolean deadlineSet;
    private long deadlineNs;
    private boolean finished;

    public Ending(Transport transport) {
        this.transport = transport;
    }

    /** Begins to tell and be told of failures, once this node has joined. */
    public void attach(Post joined) {
        post = joined;
        joined.on(MessageType.ABORT, this::onAbort);
    }

    public @Nullable DsmException failure() {
        return failure;
    }

    /** Returns whether the job has ended, so that no message is handled any more. */
    public boolean isOver() {
        return over;
    }

    public boolean isFinished() {
        return finished;
    }

    public boolean hasWork() {
        return over && !deadlineSet;
    }

    /** Notes that every node has left. */
    public void succeed(boolean toldOthers) {
        over = true;
        lingers = toldOthers;
    }

    /** Ends the job everywhere, unless it has ended. */
    public void fail(DsmException cause) {
        if (over) return;
        over = true;
        failure = cause;
        if (post == null) return;
        lingers = true;
        post.sendToOthers(abort(post, cause));
    }

    /** Layout: the reason, the rank plus one, the message. */
    private static MessageWriter abort(Post post, DsmException cause) {
        String message = String.valueOf(cause.getMessage());
        return post.begin(MessageType.ABORT)
                .putCode(cause.reason())
                .putVar(Math.max(0, cause.rank() + 1L))
                .putText(message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS)));
    }

    /** Polls the transport for its last words. Returns the nanoseconds until the next call. */
    public long poll(long nowNs) {
        if (!deadlineSet) deadlineNs = nowNs + LINGER_NS;
        deadlineSet = true;
        transport.acknowledgeNow();
        long delayNs = transport.poll(nowNs);
        finished = !lingers || transport.unacknowledgedBytes() == 0 || nowNs - deadlineNs >= 0;
        return Math.max(0, Math.min(delayNs, deadlineNs - nowNs));
    }

    private void onAbort(int from, MessageReader in) {
        failure = new DsmException(Codes.read(in, REASONS), (int) in.getVar() - 1, in.getText());
        over = true;
        // The sender may be cut off from more nodes than the one that it names, but all have reached rank 0.
        if (post != null && post.rank() == 0 && failure.reason() == Reason.NODE_LOST) {
            lingers = true;
            MessageWriter relayed = abort(post, failure);
            for (int to = 1; to < post.nodes(); to++) {
                if (to != from) post.send(to, relayed);
            }
        }
    }
}
