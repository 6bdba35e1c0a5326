package io.pagewire.membership;

/**
 * The unreliable messages by which a job forms. Each starts with its code and the joiner's random nonce, so that an
 * answer meant for an earlier process on the same port is ignored.
 */
enum Greeting {
    /**
     * To rank 0, again and again: the number of nodes, the wanted rank plus one or 0, a hash of the job's name, the
     * adaptations.
     */
    JOIN,
    /** Not yet: a text that says who is missing. */
    WAIT,
    /** The token, the joiner's rank, a first rank, and as many addresses as fit. A repeated host is left empty. */
    WELCOME,
    /** No: a text that says why. */
    REFUSE
}
