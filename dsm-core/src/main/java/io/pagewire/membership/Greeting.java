package io.pagewire.membership;

/**
 * The unreliable messages by which a job forms. Each starts with its code and the joiner's random nonce, so that an
 * answer meant for an earlier process on the same port is ignored.
 *
 * <p>So that any two versions can part with a reason, these never change: the codes of {@link #JOIN} and {@link
 * #REFUSE}, the nonce, the {@link Version} that follows it in the one, and the text in the other.
 */
enum Greeting {
    /** To rank 0, again and again: the {@link Version} and a {@link Request}. */
    JOIN,
    /** Not yet: a text that says who is missing. */
    WAIT,
    /** The token, the joiner's rank, its {@link Neighbours}, a first rank, and as many addresses as fit. */
    WELCOME,
    /** No: a text that says why. */
    REFUSE
}
