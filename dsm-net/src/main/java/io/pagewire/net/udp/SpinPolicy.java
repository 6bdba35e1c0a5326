package io.pagewire.net.udp;

/**
 * How long a waiting thread polls before it parks, and when it yields its core meanwhile. Threads share it without a
 * lock: a lost update costs only time.
 */
final class SpinPolicy {
    private static final long MAX_SPIN_NS = 10_000_000;
    private static final long MAX_CROWDED_SPIN_NS = 300_000;

    /** A few round trips. A peer that takes longer may be waiting for this very core. */
    private static final long UNYIELDING_NS = 25_000;

    /** A yield that lasts longer had a taker. */
    private static final long TAKEN_NS = 4_000;

    /** A yield that lasts longer gave the core to a thread that computes, not to one that waits as well. */
    private static final long HOGGED_NS = 1_000_000;

    private static final long STREAM_NS = 1_000_000;
    private static final int STREAM_ARRIVALS = 4;
    private static final int HOGGED_PENALTY = 8;
    private static final long MAX_PENALTY_NS = 100_000_000;

    /** The JVM counts a container's CPU quota in this. */
    private final int cores = Runtime.getRuntime().availableProcessors();

    private volatile int localProcesses;
    private long streamStartNs = System.nanoTime();
    private int arrivals;
    /** Whether the peer seems to run on this core, as it often does while compilers have the others. */
    private volatile boolean sharesCore;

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
        boolean isCrowded = isCrowded(pollers);
        if (!isCrowded && !sharesCore && idleNs < UNYIELDING_NS) {
            Thread.onSpinWait();
            return true;
        }
        if (idleNs >= Math.min(spinNs, isCrowded ? MAX_CROWDED_SPIN_NS : MAX_SPIN_NS)) return false;
        if (nowNs - mayYieldAtNs < 0) return false;
        Thread.yield();
        long yieldedNs = System.nanoTime() - nowNs;
        boolean wasTaken = yieldedNs > TAKEN_NS && yieldedNs <= HOGGED_NS;
        if (wasTaken != sharesCore) sharesCore = wasTaken;
        // A parked thread gets its core back when it is woken; one that yielded waits out the other's time slice.
        if (yieldedNs > HOGGED_NS) mayYieldAtNs = nowNs + Math.min(MAX_PENALTY_NS, HOGGED_PENALTY * yieldedNs);
        return true;
    }

    private boolean isCrowded(int pollers) {
        return cores == 1 || (long) localProcesses * pollers > cores;
    }

    /** Pauses before a deadline that is near. The process that must act first may be waiting for this core. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding changes only the speed.
    static void pauseAlert() {
        Thread.yield();
    }

    /**
     * Notes that the service thread has read something, and returns whether so much comes that a parked waiter should
     * poll again. Threads that wake each other are drawn to one core, and then take turns instead of overlapping.
     */
    boolean isStreamAfterArrival(long nowNs) {
        if (nowNs - streamStartNs > STREAM_NS) {
            streamStartNs = nowNs;
            arrivals = 0;
        }
        if (++arrivals < STREAM_ARRIVALS || isCrowded(1) || nowNs - mayYieldAtNs < 0) return false;
        arrivals = 0;
        spinNs = MAX_SPIN_NS;
        return true;
    }

    /** Learns from a finished wait, and the silence at its end, whether polling on would have paid. */
    void onWaited(long silenceNs, boolean wasWoken) {
        long nextNs = wasWoken && silenceNs < MAX_SPIN_NS ? MAX_SPIN_NS : Math.max(UNYIELDING_NS, spinNs / 2);
        if (nextNs != spinNs) spinNs = nextNs;
    }
}
