package io.pagewire.net.reliable;

import io.pagewire.net.Scheduler;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One peer as a receiver of this node's multicast: whether that reaches it, and which messages it shares. */
final class GroupPeer {
    /** How long a peer that multicast did not reach is left to unicast before it is tried again. */
    static final long RETRY_NS = 10_000_000_000L;

    final Patience patience = new Patience();

    /** What the peer last said of itself. */
    Membership membership = Membership.ABSENT;

    /** The charge of all that had gone to the group when the peer was last told to read it. */
    long toldAtChargeBytes;

    private final ArrayDeque<SharedMessage.Copy> copies = new ArrayDeque<>(0);
    private boolean isInvited;
    private boolean isSuspended;
    private long suspendedNs;
    private long waitNs = Scheduler.FOREVER;
    private long waitingSinceNs;

    /** Returns whether the peer has ever shared a message. */
    boolean isInvited() {
        return isInvited;
    }

    boolean isInvitationOpen() {
        return isInvited && membership == Membership.ABSENT;
    }

    /** Returns whether multicast is worth trying. */
    boolean isReachable(long nowNs) {
        return membership != Membership.UNABLE && !(isSuspended && nowNs - suspendedNs < RETRY_NS);
    }

    void suspend(long nowNs) {
        isSuspended = true;
        suspendedNs = nowNs;
    }

    void resume() {
        isSuspended = false;
    }

    void add(SharedMessage.Copy copy) {
        isInvited = true;
        copies.addLast(copy);
    }

    /** Returns the first copy of which the group has something left to send. */
    SharedMessage.@Nullable Copy next() {
        while (!copies.isEmpty() && copies.getFirst().message().unsentBytes() == 0) copies.removeFirst();
        return copies.peekFirst();
    }

    /** Takes the peer out of the {@link #next} message, which its link then sends by itself. */
    void leaveNext() {
        SharedMessage.Copy copy = copies.removeFirst();
        copy.message().copies.remove(copy);
    }

    /** Returns the position up to which the link may send by itself. */
    long unicastLimit() {
        SharedMessage.Copy copy = next();
        return copy == null ? Long.MAX_VALUE : copy.front();
    }

    void waitForOthers(long durationNs, long nowNs) {
        waitNs = durationNs;
        waitingSinceNs = nowNs;
    }

    /** Returns the time until the link has waited long enough for other receivers. */
    long delayNs(long nowNs) {
        return waitNs == Scheduler.FOREVER ? waitNs : waitNs - (nowNs - waitingSinceNs);
    }
}
