package io.pagewire.net.reliable;

/**
 * How much longer the others wait for one receiver. Waiting saves a copy, so it is worth it for a peer that is off its
 * core, or that only takes its turn at being last. One that is last most of the time must not set the pace for all.
 */
final class Patience {
    static final long FULL_NS = 50_000_000;

    /** Patience comes back this many times as fast as it is used. */
    private static final int RECOVERY = 2;

    private long usedNs;
    private long updatedNs;
    private boolean isAwaited;
    private boolean isLeftBehind;

    /** Takes whether the receiver holds others up from now on, and returns for how long they should let it. */
    long update(boolean isHoldingUp, long nowNs) {
        long elapsedNs = Math.min(nowNs - updatedNs, FULL_NS);
        updatedNs = nowNs;
        if (isAwaited) {
            usedNs = Math.min(FULL_NS, usedNs + elapsedNs);
        } else if (usedNs > 0) {
            usedNs = Math.max(0, usedNs - RECOVERY * elapsedNs);
        }
        isLeftBehind |= isHoldingUp && usedNs == FULL_NS;
        isAwaited = isHoldingUp && !isLeftBehind;
        return isAwaited ? FULL_NS - usedNs : 0;
    }

    void onCaughtUp() {
        isLeftBehind = false;
    }
}
