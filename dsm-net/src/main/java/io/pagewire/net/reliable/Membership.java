package io.pagewire.net.reliable;

/** Whether a node receives from its job's group. Every datagram tells. */
enum Membership {
    /** Nobody has invited it. */
    ABSENT(0),

    /** It has joined, and what is meant for others takes room in its buffer. */
    UNFILTERED(1),

    /** It has joined, and gets only what is meant for it. */
    FILTERED(2),

    /** It cannot or may not receive. */
    UNABLE(3);

    final byte code;

    Membership(int code) {
        this.code = (byte) code;
    }

    boolean hasJoined() {
        return this == UNFILTERED || this == FILTERED;
    }
}
