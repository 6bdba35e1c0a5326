package io.pagewire.net.reliable;

/** When a sender with datagrams in flight stops waiting for news of them. */
final class ResendTimer {
    /** Covers an acknowledgement that waits for a ride, and a peer that is off its core for a time slice or two. */
    private static final long PATIENCE_NS = LinkReceiver.ACK_DELAY_NS + 15_000_000;

    private static final long MIN_PROMPT_NS = 500_000;

    /** A live peer gets dozens of chances to be heard within a failure timeout of seconds. */
    private static final long MAX_BACKED_OFF_NS = 200_000_000;

    private static final int MAX_DOUBLINGS = 10;

    private final RoundTrip roundTrip;
    private long startNs;
    private int doublings;

    ResendTimer(RoundTrip roundTrip) {
        this.roundTrip = roundTrip;
    }

    void restart(long nowNs) {
        startNs = nowNs;
        doublings = 0;
    }

    void backOff(long nowNs) {
        startNs = nowNs;
        doublings = Math.min(doublings + 1, MAX_DOUBLINGS);
    }

    /** Returns how long silence must last to suggest a loss, rather than a busy peer. */
    long patienceNs() {
        return roundTrip.boundNs() + PATIENCE_NS;
    }

    /** Returns whether round trips have been so long that silence says little about loss. */
    boolean suspectsQueue() {
        return roundTrip.boundNs() > 2 * PATIENCE_NS;
    }

    /** Returns the time left, which is shorter if the peer was asked to answer at once. */
    long delayNs(boolean isPrompt, long nowNs) {
        long timeoutNs = isPrompt ? Math.max(MIN_PROMPT_NS, roundTrip.boundNs()) : patienceNs();
        return startNs - nowNs + Math.min(timeoutNs << doublings, MAX_BACKED_OFF_NS);
    }
}
