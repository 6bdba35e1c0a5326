package io.pagewire.net.sim;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Lets one simulated thread run at a time. A thread that stops runs the timeline itself until some thread is chosen,
 * so real threads change only when that is another one.
 */
final class Dispatcher {
    private static final int MAX_WAKE_NS = 2_000;
    private static final int MAX_PREEMPTION_SHIFT = 17;
    private static final String MISUSE = " has called Pagewire, but is not simulated: start it with Dsm.startThread";

    private final long seed;
    private final Timeline timeline;
    private final SplittableRandom random;

    /** Some races need many switches and some need long stretches without, so the rate is the seed's choice too. */
    private final int preemptionOdds;

    private final boolean delaysWakeUps;
    private final Set<SimThread> live = new LinkedHashSet<>();
    private final List<SimThread> ended = new ArrayList<>();
    private final Set<Integer> runningMachines = new LinkedHashSet<>();
    private Baton caller = new Baton(Thread.currentThread());
    private volatile @Nullable SimThread current;
    private volatile @Nullable IllegalStateException intrusion;
    private @Nullable Throwable failure;
    private boolean isRunning;
    private long endNs;
    private int forkedCount;

    /** Unwinds the threads of a run that has failed or was stopped. */
    private static final class Halt extends Error {
        private static final long serialVersionUID = 1;

        Halt() {
            super("the simulation is over", null, false, false);
        }
    }

    Dispatcher(long seed, Timeline timeline, SplittableRandom random, boolean delaysWakeUps) {
        this.delaysWakeUps = delaysWakeUps;
        this.seed = seed;
        this.timeline = timeline;
        this.random = random;
        preemptionOdds = 2 << random.nextInt(4);
    }

    /** Returns the thread that runs, or null in an event or outside a run. */
    @Nullable
    SimThread current() {
        return current;
    }

    boolean isRunning() {
        return isRunning;
    }

    Set<SimThread> live() {
        return live;
    }

    boolean isCallerSimulated() {
        SimThread thread = current;
        return thread != null && thread.hasStarted() && thread.carrier().equals(Thread.currentThread());
    }

    /** Any thread may call this. One that is not simulated would change the state under the one that is. */
    void requireSimulatedCaller() {
        if (isCallerSimulated()) return;
        IllegalStateException refusal =
                new IllegalStateException(Thread.currentThread().getName() + MISUSE);
        if (intrusion == null) intrusion = refusal;
        throw refusal;
    }

    @Nullable
    IllegalStateException intrusion() {
        return intrusion;
    }

    void fork(int host, String name, Runnable body) {
        SimThread thread = new SimThread(forkedCount++, host, name, body, this);
        live.add(thread);
        wake(thread);
    }

    void wake(SimThread thread) {
        thread.condition = null;
        timeline.hasten(thread.resumption, delaysWakeUps ? random.nextInt(MAX_WAKE_NS) : 0);
    }

    void choose(SimThread thread) {
        thread.ranNs = timeline.nowNs();
        current = thread;
    }

    void setMachineRunning(int host, boolean isMachineRunning) {
        if (isMachineRunning) runningMachines.add(host);
        else runningMachines.remove(host);
    }

    void fail(Throwable cause) {
        if (failure == null) failure = cause;
    }

    void stop() {
        fail(new Halt());
    }

    void checkNotHalting() {
        if (isHalting()) throw new Halt();
    }

    /** Returns whether threads are being unwound. Their clean-up code must then have no effect. */
    boolean isHalting() {
        return isRunning && failure != null;
    }

    /** Perhaps suspends the running thread, for a time from nanoseconds to several network delays. */
    void maybePreempt() {
        SimThread thread = current;
        if (thread == null || thread.ownedHosts > 0 || random.nextInt(preemptionOdds) != 0) return;
        sleep(thread, 1 + random.nextInt(2 << random.nextInt(MAX_PREEMPTION_SHIFT)));
    }

    void sleep(SimThread thread, long durationNs) {
        timeline.schedule(thread.resumption, durationNs);
        suspend(thread);
    }

    /** Suspends the running thread until its resumption. */
    void suspend(SimThread thread) {
        checkNotHalting();
        thread.onSuspend();
        Baton own = thread.carrier().baton;
        Baton next = advance();
        if (!next.equals(own)) {
            next.give();
            own.take();
        }
        thread.onResume();
        checkNotHalting();
    }

    void onEnd(SimThread thread, @Nullable Throwable escaped) {
        live.remove(thread);
        ended.add(thread);
        if (escaped != null && failure == null) {
            escaped.addSuppressed(new AssertionError("seed " + seed + ": thrown by " + thread));
            failure = escaped;
        }
        if (thread.ownedHosts > 0) fail(new AssertionError("seed " + seed + ": " + thread + " ended as an owner"));
        advance().give();
    }

    /** Runs events until a thread is chosen or the run is over, and returns the baton of whoever goes on. */
    private Baton advance() {
        current = null;
        try {
            while (current == null && failure == null && !(live.isEmpty() && runningMachines.isEmpty())) {
                if (!timeline.isEmpty() && timeline.nextTimeNs() <= endNs) timeline.runNext();
                else fail(stuck(timeline.isEmpty() ? "nothing more can happen" : "the time limit has passed"));
            }
            SimThread chosen = current;
            return chosen == null ? caller : chosen.carrier().baton;
        } catch (RuntimeException | Error e) {
            fail(e);
            return caller;
        }
    }

    void run(long limitNs) {
        if (isRunning || failure != null) throw new IllegalStateException("the simulation is running or has failed");
        isRunning = true;
        endNs = timeline.afterNs(limitNs);
        caller = new Baton(Thread.currentThread());
        advance().give();
        boolean wasInterrupted = caller.take();
        for (SimThread thread : List.copyOf(live)) {
            if (!thread.hasStarted()) continue;
            current = thread;
            thread.carrier().baton.give();
            wasInterrupted |= caller.take();
        }
        // Not reused sooner, or an interrupt for a thread that has ended could reach another.
        ended.forEach(thread -> thread.carrier().dismiss());
        ended.clear();
        current = null;
        isRunning = false;
        if (wasInterrupted) Thread.currentThread().interrupt();
        if (failure instanceof Halt) return;
        if (failure instanceof RuntimeException e) throw e;
        if (failure instanceof Error e) throw e;
        if (failure != null) throw new AssertionError("seed " + seed + ": " + failure, failure);
    }

    private AssertionError stuck(String reason) {
        AssertionError error = new AssertionError("seed " + seed + ": " + reason + " at " + timeline.nowNs()
                + " ns; blocked threads: " + live + "; hosts whose machines have not finished: " + runningMachines);
        for (SimThread thread : live) {
            if (!thread.hasStarted()) continue;
            Throwable trace = new Throwable(thread + " is here");
            trace.setStackTrace(thread.carrier().getStackTrace());
            error.addSuppressed(trace);
        }
        return error;
    }
}
