package io.pagewire.apps.simulate;

import io.pagewire.net.sim.Simulation;
import io.pagewire.net.sim.Simulation.LiveThread;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Watches a simulation from outside, in real time. Only one of its threads runs, so when that one blocks where the
 * simulation cannot see, nothing inside can notice.
 */
final class Watchdog {
    static final long TICK_MS = 100;

    /** Counted in ticks, so that a process that was stopped does not wake to find its thread blocked. */
    private static final int PATIENCE_TICKS = 20;

    private static final int TICKS_PER_PROGRESS_LINE = 50;

    /** A thread that wakes now and then, as one in a timed wait does, uses less than this in a tick. */
    private static final long WORKING_NS = 500_000;

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final String ADVICE = "\nSimulated threads run one at a time. Start them with Dsm.startThread or"
            + " Dsm.parallel, and let them wait only through Dsm.";

    private final Simulation simulation;
    private final Consumer<String> progressLines;
    private int ticks;
    private int idleTicks;
    private long threadId;
    private long cpuNs;
    private long modelledNs;

    Watchdog(Simulation simulation, Consumer<String> progressLines) {
        this.simulation = simulation;
        this.progressLines = progressLines;
    }

    /** Returns why the simulation cannot go on, if it has met a thread that is not its own. */
    static Optional<String> intrusion(Simulation simulation) {
        return simulation
                .intrusion()
                .map(refusal ->
                        "the program runs code on a thread of its own, " + Places.of(refusal.getStackTrace()) + ADVICE);
    }

    /**
     * Takes one look, and returns why the simulation cannot go on, if it cannot.
     *
     * @param isExcused whether the thread may be waiting for us, such as for a slow reader of our output
     */
    Optional<String> tick(boolean isExcused) {
        Optional<LiveThread> running = simulation.running();
        if (++ticks % TICKS_PER_PROGRESS_LINE == 0) progressLines.accept(progress(running));
        boolean isIdle = running.isPresent() && !hasWorked(running.get().carrier()) && !isExcused;
        idleTicks = isIdle ? idleTicks + 1 : 0;
        return idleTicks < PATIENCE_TICKS ? intrusion(simulation) : running.map(Watchdog::blocked);
    }

    private boolean hasWorked(Thread thread) {
        long nowCpuNs = THREADS.getThreadCpuTime(thread.getId());
        boolean hasWorked =
                thread.getId() != threadId || nowCpuNs - cpuNs > WORKING_NS || simulation.nowNs() != modelledNs;
        threadId = thread.getId();
        cpuNs = nowCpuNs;
        modelledNs = simulation.nowNs();
        return hasWorked;
    }

    private static String blocked(LiveThread thread) {
        ThreadInfo info = THREADS.getThreadInfo(thread.carrier().getId());
        String lock = info == null || info.getLockOwnerName() == null
                ? ""
                : "\nIt needs a lock that \"" + info.getLockOwnerName() + "\" holds across a call of Pagewire.";
        return "rank " + thread.host() + " blocks outside Pagewire, "
                + Places.of(thread.carrier().getStackTrace()) + lock + ADVICE;
    }

    private String progress(Optional<LiveThread> running) {
        return String.format(
                        Locale.ROOT,
                        "after %d s: %.6f s modelled",
                        TimeUnit.MILLISECONDS.toSeconds(ticks * TICK_MS),
                        simulation.nowNs() / 1e9)
                + running.map(thread -> "; rank " + thread.host() + " is "
                                + Places.of(thread.carrier().getStackTrace()))
                        .orElse("");
    }
}
