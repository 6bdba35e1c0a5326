package io.pagewire.net.drive;

import io.pagewire.net.Scheduler;

/** Arithmetic on timeouts that may be {@link Scheduler#FOREVER}. */
public final class Timeouts {
    private Timeouts() {}

    /** Returns what is left of a timeout that began at the given time, which is never negative. */
    public static long leftNs(long timeoutNs, long startNs, long nowNs) {
        if (timeoutNs == Scheduler.FOREVER) return timeoutNs;
        long passedNs = Math.max(0, nowNs - startNs);
        return timeoutNs <= passedNs ? 0 : timeoutNs - passedNs;
    }
}
