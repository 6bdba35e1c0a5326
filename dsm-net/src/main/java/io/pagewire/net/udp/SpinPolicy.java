package io.pagewire.net.udp;

/**
 * How long a waiting thread polls before it parks, and when it yields its core meanwhile. Threads share it without a
 * lock: a lost update costs only time.
 */
final class SpinPolicy {
    private static final long MAX_SPIN_NS = 2_000_000;
    private static final long MAX_CROWDED_SPIN_NS = 300_000;

    /** A few round trips. A peer that takes longer may be waiting for this very core. */
    private static final long UNYIELDING_NS = 25_000;

    /** A yield that lasts longer gave the core to a thread that computes, not to one that waits as well. */
    private static final long HOGGED_NS = 1_000_000;

    private static final int HOGGED_PENALTY = 8;
    private static final long MAX_PENALTY_NS = 100_000_000;

    /** The JVM counts a container's CPU quota in this. */
    private final int cores = Runtime.getRuntime().availableProcessors();

    private volatile int localProcesses;
    private volatile long spinNs = MAX_SPIN_NS;
    private volatile long mayYieldAtNs = System.nanoTime();

    SpinPolicy(int localProcesses) {
        this.localProcesses = localProcesses;
    }

    void setLocalProcesses(int count) {
        localProcesses = count;
    }

    /** Pauses between two polls that found nothing, and returns whether to poll again. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding changes only the speed.
    boolean pause(long idleNs, int pollers, long nowNs) {
        boolean isCrowded = cores == 1 || (long) localProcesses * pollers > cores;
        if (!isCrowded && idleNs < UNYIELDING_NS) {
            Thread.onSpinWait();
            return true;
        }
        if (idleNs >= Math.min(spinNs, isCrowded ? MAX_CROWDED_SPIN_NS : MAX_SPIN_NS)) return false;
        if (nowNs - mayYieldAtNs < 0) return false;
        Thread.yield();
        long yieldedNs = System.nanoTime() - nowNs;
        // A parked thread gets its core back when it is woken; one that yielded waits out the other's time slice.
        if (yieldedNs > HOGGED_NS) mayYieldAtNs = nowNs + Math.min(MAX_PENALTY_NS, HOGGED_PENALTY * yieldedNs);
        return true;
    }

    /** Pauses before a deadline that is near. The process that must act first may be waiting for this core. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding changes only the speed.
    static void pauseAlert() {
        Thread.yield();
    }

    /** Learns from a finished wait whether polling to its end would have paid. */
    void onWaited(long durationNs, boolean wasWoken) {
        long nextNs = wasWoken && durationNs < MAX_SPIN_NS ? MAX_SPIN_NS : Math.max(UNYIELDING_NS, spinNs / 2);
        if (nextNs != spinNs) spinNs = nextNs;
    }
}
