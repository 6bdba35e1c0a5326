package io.pagewire.lock;

import static io.pagewire.lock.LockState.NOBODY;

import io.pagewire.coherence.Coherence;
import io.pagewire.wire.Codes;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageType;
import io.pagewire.wire.MessageWriter;
import io.pagewire.wire.Post;

/**
 * Read leases. A node that has had the token for reading may go on reading, without a message, after the token has
 * moved on. A writer gets the token, and then calls in every lease that it lists. Each call gets exactly one answer.
 */
final class Leases {
    private static final Call[] CALLS = Call.values();
    private static final Answer[] ANSWERS = Answer.values();

    private enum Call {
        /** Answer when the readers are done. */
        PATIENT,
        /** Answer now. */
        TRYING,
        /** Answer the patient call now, if it is still open. */
        CANCEL
    }

    private enum Answer {
        /** Notices follow. */
        GIVEN_UP,
        KEPT,
        ABANDONED
    }

    private final Post post;
    private final Coherence coherence;
    private boolean left;

    Leases(Post post, Coherence coherence, LockTable table) {
        this.post = post;
        this.coherence = coherence;
        table.on(MessageType.LEASE_REVOKE, this::onCall);
        table.on(MessageType.LEASE_ANSWER, this::onAnswer);
    }

    /** Notes that this node's readers will never finish. */
    void leave() {
        left = true;
    }

    /** Takes a lease, which needs the token. */
    void take(LockState lock) {
        lock.hasLease = true;
        if (!lock.token.readers.containsInt(post.rank())) lock.token.readers.addInt(post.rank());
    }

    boolean heldElsewhere(LockState lock) {
        int count = lock.token.readers.size();
        return count > 1 || (count == 1 && lock.token.readers.getInt(0) != post.rank());
    }

    void callIn(LockState lock, boolean patiently) {
        lock.revokingPatiently = patiently;
        lock.revoking = send(lock, patiently ? Call.PATIENT : Call.TRYING);
    }

    /** Stops waiting for readers on behalf of a writer that has given up, so that new readers are not held up. */
    void cancel(LockState lock) {
        if (lock.revoking == 0 || !lock.revokingPatiently) return;
        lock.revokingPatiently = false;
        send(lock, Call.CANCEL);
    }

    /** Answers a patient call, if that is possible now. */
    void advance(LockState lock) {
        if (lock.revoker != NOBODY && (left || !lock.hasReaders())) answer(lock, false);
    }

    private int send(LockState lock, Call call) {
        int sent = 0;
        MessageWriter out = lock.write(post.begin(MessageType.LEASE_REVOKE)).putCode(call);
        coherence.notices().writeTime(out);
        for (int i = 0; i < lock.token.readers.size(); i++) {
            int reader = lock.token.readers.getInt(i);
            if (reader == post.rank()) continue;
            post.send(reader, out);
            sent++;
        }
        return sent;
    }

    private void onCall(LockState lock, int from, MessageReader in) {
        Call call = Codes.read(in, CALLS);
        coherence.notices().readTime(from, in);
        if (call != Call.CANCEL) lock.revoker = from;
        if (call != Call.PATIENT && lock.revoker == from) answer(lock, true);
    }

    private void answer(LockState lock, boolean urged) {
        int revoker = lock.revoker;
        lock.revoker = NOBODY;
        if (lock.hasReaders()) {
            post.send(
                    revoker,
                    lock.write(post.begin(MessageType.LEASE_ANSWER)).putCode(urged ? Answer.KEPT : Answer.ABANDONED));
            return;
        }
        lock.hasLease = false;
        coherence.releaser().publish(() -> {
            MessageWriter out = lock.write(post.begin(MessageType.LEASE_ANSWER)).putCode(Answer.GIVEN_UP);
            coherence.notices().write(revoker, out);
            post.send(revoker, out);
        });
    }

    private void onAnswer(LockState lock, int from, MessageReader in) {
        lock.revoking--;
        Answer answer = Codes.read(in, ANSWERS);
        if (answer == Answer.GIVEN_UP) {
            coherence.notices().read(from, in);
            lock.token.readers.removeInt(from);
        } else if (answer == Answer.ABANDONED && !lock.waiters.isEmpty() && !lock.waiters.get(0).shared) {
            lock.readerLeft = true;
            lock.waiters.remove(0).abandon(from);
        }
    }
}
