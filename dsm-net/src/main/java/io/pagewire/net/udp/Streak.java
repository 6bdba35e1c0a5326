package io.pagewire.net.udp;

/** A run of waits with only short gaps between them. The owner writes it; what others read is only a hint. */
final class Streak {
    static final long MAX_NAP_NS = 5_000_000;

    private static final long MAX_GAP_NS = 40_000;
    private static final long MAX_LOOKING_GAP_NS = 150_000;
    private static final long MAX_QUIET_GAP_NS = 500_000;
    private static final int MIN_WAITS = 16;
    private static final long MIN_LENGTH_NS = 1_000_000;
    private static final int NAPS_PER_STREAK = 8;
    private static final long MIN_NAP_NS = 60_000;

    private volatile long napNs = MIN_NAP_NS;
    private int waits;
    private long startNs;
    private long lengthNs;
    private boolean expectsNoRequests;

    /** Until when a new wait still continues it. */
    private long endNs;

    Streak(long nowNs) {
        endNs = nowNs;
    }

    boolean goesOn(long nowNs) {
        return nowNs - endNs < 0;
    }

    boolean isLong() {
        return waits == MIN_WAITS && lengthNs >= MIN_LENGTH_NS;
    }

    /** Returns how long a request may lie unread once the streak is over: a fraction of its length. */
    long napNs() {
        return napNs;
    }

    void restartIfOver(long nowNs) {
        if (goesOn(nowNs)) return;
        waits = 0;
        startNs = nowNs;
        napNs = MIN_NAP_NS;
    }

    void onWaitBegun(long nowNs) {
        waits = Math.min(waits + 1, MIN_WAITS);
        lengthNs = nowNs - startNs;
        long nextNapNs = Math.min(MAX_NAP_NS, Math.max(MIN_NAP_NS, lengthNs / NAPS_PER_STREAK));
        if (nextNapNs != napNs) napNs = nextNapNs;
    }

    void onWaitEnded(boolean leavesWaiter, long nowNs) {
        endNs = leavesWaiter ? nowNs : nowNs + (expectsNoRequests ? MAX_QUIET_GAP_NS : MAX_GAP_NS);
        expectsNoRequests = false;
    }

    void prolong(long nowNs) {
        endNs = nowNs + MAX_LOOKING_GAP_NS;
    }

    void expectNoRequests() {
        expectsNoRequests = true;
    }
}
