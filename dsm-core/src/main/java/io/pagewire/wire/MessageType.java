package io.pagewire.wire;

/** The first byte of every message. Each layout is given where the message is written. */
public enum MessageType {
    OPEN_ARRAY,
    ARRAY_OPENED,
    CLAIM,
    CLAIM_ANSWER,
    DIFFS,
    FETCH,
    PAGES,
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
    ABORT
}
