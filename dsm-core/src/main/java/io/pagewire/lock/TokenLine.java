package io.pagewire.lock;

import static io.pagewire.lock.LockState.NOBODY;
import static io.pagewire.wire.Invariant.check;

import io.pagewire.Consistency;
import io.pagewire.coherence.Coherence;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;
import org.jspecify.annotations.Nullable;

/**
 * Moves tokens between nodes. The manager knows only the end of the line: it forwards a request to the node that asked
 * last, which grants to its successor directly. That is at most three messages, in order of arrival.
 *
 * <p>A node stays in line even if its threads give up. To tell a {@code tryLock} whether it would wait, a probe goes up
 * the line past such nodes, until it meets one that really wants the lock or the token comes down.
 */
final class TokenLine {
    /** The node that a token came from may want it straight back. Its request takes about ten releases to come. */
    private static final int CONTESTED_RELEASES = 64;

    private final Post post;
    private final Coherence coherence;
    private final LockTable table;
    private @Nullable LockState lastGranted;
    private int contestedReleases;

    TokenLine(Post post, Coherence coherence, LockTable table) {
        this.post = post;
        this.coherence = coherence;
        this.table = table;
        table.on(MessageType.LOCK_REQUEST, this::onRequest);
        table.on(MessageType.LOCK_FORWARD, this::onForward);
        table.on(MessageType.LOCK_GRANT, this::onGrant);
        table.on(MessageType.LOCK_PROBE, this::onProbe);
        table.on(MessageType.LOCK_PROBE_FORWARD, this::onProbeForward);
        table.on(MessageType.LOCK_BUSY, this::onBusy);
        table.on(MessageType.LOCK_RETURN, this::onReturn);
    }

    /** Layout: the requester's vector time. */
    void request(LockState lock) {
        lock.requested = true;
        MessageWriter out = begin(MessageType.LOCK_REQUEST, lock);
        coherence.notices().writeTime(out);
        post.send(lock.manager, out);
    }

    void handOff(LockState lock) {
        lock.handingOff = true;
        if (lock.sendGrant == null) lock.sendGrant = () -> sendGrant(lock);
        coherence.releaser().publish(lock.sendGrant);
    }

    /** Counts a release, and returns whether another node's request is likely to be at the door. */
    boolean countContestedRelease(LockState lock) {
        return lock == lastGranted && contestedReleases > 0 && contestedReleases-- > 0 && lock.tokenAtRest();
    }

    /** Asks the manager to fetch a token that this node has no more use for. */
    void giveBack(LockState lock) {
        post.send(lock.manager, begin(MessageType.LOCK_RETURN, lock));
    }

    /** Answers the successor's probe if it can, and probes in turn if anyone needs to know. */
    void advanceProbes(LockState lock) {
        if (lock.successorAsks && !lock.handingOff && lock.wantedExclusively()) tellSuccessorBusy(lock);
        if (lock.requested && !lock.probing && (lock.successorAsks || lock.hasTryingWaiter())) {
            lock.probing = true;
            post.send(lock.manager, begin(MessageType.LOCK_PROBE, lock));
        }
    }

    /** Layout of a forward: the requester, its vector time. */
    private void onRequest(LockState lock, int from, MessageReader in) {
        if (lock.predecessors == null) lock.predecessors = new short[post.nodes()];
        lock.predecessors[from] = (short) lock.tail;
        MessageWriter out = begin(MessageType.LOCK_FORWARD, lock).putVar(from);
        in.copyTo(out, in.remaining());
        post.send(lock.tail, out);
        lock.tail = from;
    }

    private void onForward(LockState lock, int from, MessageReader in) {
        check(lock.successor == NOBODY && (lock.hasToken || lock.requested), "a node in line has one successor");
        lock.successor = in.getIndex(post.nodes());
        coherence.notices().readTime(lock.successor, in);
    }

    /** Layout: the token, notices. */
    private void sendGrant(LockState lock) {
        MessageWriter out = begin(MessageType.LOCK_GRANT, lock);
        lock.token.write(out);
        coherence.notices().write(lock.successor, out);
        post.send(lock.successor, out);
        lock.hasToken = false;
        lock.handingOff = false;
        lock.successor = NOBODY;
        lock.successorAsks = false;
        table.changed(lock);
    }

    private void onGrant(LockState lock, int from, MessageReader in) {
        check(lock.requested && !lock.hasToken, "a token comes only when asked for");
        lock.token.read(in, post.nodes());
        if (lock.token.consistency == Consistency.SCOPE) {
            coherence.notices().readForScope(from, in, lock.name.wideHash());
        } else {
            coherence.notices().read(from, in);
        }
        lock.hasToken = true;
        lock.requested = false;
        lock.probing = false;
        lock.passes = 0;
        lastGranted = lock;
        contestedReleases = CONTESTED_RELEASES;
    }

    private void onProbe(LockState lock, int from, MessageReader in) {
        if (lock.predecessors == null) return;
        post.send(
                lock.predecessors[from],
                begin(MessageType.LOCK_PROBE_FORWARD, lock).putVar(from));
    }

    private void onProbeForward(LockState lock, int from, MessageReader in) {
        // Otherwise the grant has been sent, and is the answer.
        if (in.getIndex(post.nodes()) == lock.successor) lock.successorAsks = true;
    }

    private void onBusy(LockState lock, int from, MessageReader in) {
        lock.probing = false;
        for (Waiter waiter : lock.waiters) {
            if (waiter.trying) waiter.end(Waiter.Outcome.BUSY);
        }
        lock.waiters.removeIf(Waiter::getAsBoolean);
        if (lock.successorAsks) tellSuccessorBusy(lock);
    }

    private void onReturn(LockState lock, int from, MessageReader in) {
        // Otherwise somebody has asked for the token since, and takes it off the sender's hands.
        if (lock.tail == from && !lock.requested) request(lock);
    }

    private void tellSuccessorBusy(LockState lock) {
        lock.successorAsks = false;
        post.send(lock.successor, begin(MessageType.LOCK_BUSY, lock));
    }

    private MessageWriter begin(MessageType type, LockState lock) {
        return lock.write(post.begin(type));
    }
}
