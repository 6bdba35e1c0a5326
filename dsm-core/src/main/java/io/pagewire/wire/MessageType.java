package io.pagewire.wire;

/** The first byte of every message. Each layout is given where the message is written. */
public enum MessageType {
    OPEN_ARRAY,
    ARRAY_OPENED,
    NOTICES,
    CLAIM,
    CLAIM_ANSWER,
    DIFFS,
    FETCH,
    PAGES,
    PUSH,
    DIRECT_PUSH,
    DIRECT_PUSH_TAKEN,
    UNSUBSCRIBE,
    PAUSE_REQUEST,
    PAUSE,
    PAUSED,
    PLAN,
    HANDOVER,
    PLAN_DONE,
    RESUME,
    LOCK_REQUEST,
    LOCK_FORWARD,
    LOCK_GRANT,
    LOCK_PROBE,
    LOCK_PROBE_FORWARD,
    LOCK_BUSY,
    LOCK_RETURN,
    LEASE_REVOKE,
    LEASE_ANSWER,
    CONDITION_SIGNAL,
    COLLECTIVE_ARRIVE,
    COLLECTIVE_DEPART,
    BARRIER_ARRIVE,
    BARRIER_DEPART,
    BARRIER_BROKEN,
    LEAVE,
    LEFT,
    END,
    ABORT;

    /** Returns whether nobody is held up if this lies unread until its receiver's next collective. */
    boolean canWait() {
        return this == COLLECTIVE_ARRIVE || this == COLLECTIVE_DEPART || this == PUSH || this == DIFFS;
    }
}
