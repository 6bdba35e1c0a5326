package io.pagewire.apps.simulate;

import io.pagewire.DsmConfig;
import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.failure.Failure;
import io.pagewire.apps.launch.Blame;
import io.pagewire.apps.meter.Hooks;
import io.pagewire.apps.meter.World;
import io.pagewire.jvm.SimulatedJob;
import io.pagewire.net.Host;
import io.pagewire.net.sim.Simulation;
import io.pagewire.net.sim.Simulation.LiveThread;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run of a job on a modelled machine. It is to simulated nodes what the launcher and the JVM are to real ones. */
final class ModelledRun implements World {
    /** A deadlock is called after this many failure timeouts of silence, when any wait for one of those has ended. */
    private static final int QUIET_TIMEOUTS = 2;

    private static final long SPIN_PATIENCE_NS = TimeUnit.SECONDS.toNanos(2);
    private static final long UNWIND_MS = 5000;

    /** The main method of a node. */
    @FunctionalInterface
    interface Main {
        void run(int rank) throws Throwable;
    }

    private final int nodes;
    private final Console console;
    private final SimulatedJob job;
    private final Simulation simulation;
    private final long quietNs;
    private final Blame blame = new Blame();
    private final BitSet exited = new BitSet();
    private final BitSet ended = new BitSet();
    private final CompletableFuture<Optional<ExitException>> verdict = new CompletableFuture<>();
    private @Nullable RankStreams streams;
    private long spinStartNs;
    private long spinStartRealNs;

    ModelledRun(Model model, int nodes, Console console) {
        this.nodes = nodes;
        this.console = console;
        // Modelled nodes read the environment too, and a launcher there has nothing to say about them.
        System.setProperty("dsm.launcher", "none");
        DsmConfig settings = DsmConfig.fromEnvironment()
                .nodes(nodes)
                .rank(0)
                .coordinator("simulated:1")
                .build();
        quietNs = QUIET_TIMEOUTS * settings.failureTimeout().toNanos();
        job = SimulatedJob.on(
                model.profile(), model.seed(), nodes, model.compute().newClock());
        simulation = job.simulation();
    }

    /**
     * Runs the job. Only one can run in a JVM at a time.
     *
     * @return the modelled nanoseconds that it took
     * @throws ExitException with the first cause, if it fails
     */
    long run(Main main) throws InterruptedException {
        for (int rank = 0; rank < nodes; rank++) {
            int own = rank;
            job.host(rank).fork("rank-" + rank, () -> runNode(own, main));
        }
        simulation.after(quietNs, this::checkForDeadlock);
        Thread engine = new Thread(this::simulate, "dsm-simulation");
        engine.setDaemon(true);
        try (RankStreams marked = new RankStreams(this::runningRank, console.out(), console.err())) {
            streams = marked;
            Hooks.enter(this);
            job.standIn(true);
            engine.start();
            watch(engine, marked);
        } finally {
            job.standIn(false);
            Hooks.enter(null);
        }
        Optional<ExitException> failure = verdict.join();
        if (failure.isPresent()) throw failure.get();
        return simulation.nowNs();
    }

    private void simulate() {
        try {
            simulation.run(Long.MAX_VALUE);
        } catch (RuntimeException | Error e) {
            Failure failure = Failure.of(e, runningRank());
            end(Optional.of(new ExitException(failure.status(), failure.text())));
        }
    }

    private void watch(Thread engine, RankStreams marked) throws InterruptedException {
        Watchdog watchdog = new Watchdog(simulation, this::showProgress);
        while (!verdict.isDone()) {
            engine.join(Watchdog.TICK_MS);
            Optional<String> trouble = watchdog.tick(marked.isWriting()).or(console.trouble());
            if (trouble.isPresent()) {
                // The simulation is not ours to stop from here. Its threads are daemons.
                end(Optional.of(new ExitException(Failure.FAILED, trouble.get())));
                return;
            }
        }
        engine.join(UNWIND_MS);
    }

    private void showProgress(String line) {
        console.err().accept((line + System.lineSeparator()).getBytes(Charset.defaultCharset()));
    }

    private int runningRank() {
        return simulation.running().map(LiveThread::host).orElse(0);
    }

    private void runNode(int rank, Main main) {
        try {
            main.run(rank);
        } catch (Throwable e) {
            if (verdict.isDone() || exited.get(rank)) return;
            // The others may still be computing what came before this, and one of them may fail first.
            nanoTime();
            blame(rank, Failure.of(e, rank));
            job.abort(rank, e);
        }
        leave(rank);
    }

    /** Does what a node's JVM does as it shuts down. */
    private void leave(int rank) {
        if (!job.leave(rank)) {
            nanoTime();
            simulation.after(Blame.SETTLE_NS, () -> checkThatNobodyWaitsFor(rank));
        }
        ended.set(rank);
        if (ended.cardinality() == nodes) stop(blame.verdict());
    }

    private void checkThatNobodyWaitsFor(int rank) {
        if (job.isForming()) blame(ended.nextClearBit(0), Failure.ofWaitingFor(rank));
        else simulation.after(Blame.AWAIT_CAUSE_NS, () -> checkThatNobodyWaitsFor(rank));
    }

    private void blame(int rank, Failure failure) {
        blame.add(rank, failure, simulation.nowNs());
        // A consequence can wait for its cause, which costs nothing but modelled time.
        if (failure.kind().isCause()) simulation.after(Blame.SETTLE_NS, () -> stop(blame.verdict()));
    }

    private void checkForDeadlock() {
        if (simulation.isStuckSince(simulation.nowNs() - quietNs)) {
            fail("deadlock: every thread waits, and no message is on its way" + Places.of(simulation.threads()));
        }
        simulation.after(quietNs / QUIET_TIMEOUTS, this::checkForDeadlock);
    }

    /** A node's own failure explains more than the standstill that follows it. */
    private void fail(String message) {
        stop(blame.verdict().or(() -> Optional.of(new ExitException(Failure.FAILED, message))));
    }

    private void stop(Optional<ExitException> failure) {
        end(failure);
        simulation.stop();
    }

    private void end(Optional<ExitException> failure) {
        if (streams != null) streams.mute();
        // What a program makes of being refused a call matters less than the refusal.
        verdict.complete(Watchdog.intrusion(simulation)
                .map(message -> new ExitException(Failure.FAILED, message))
                .or(() -> failure));
    }

    @Override
    public boolean hasCaller() {
        return simulation.isCallerSimulated();
    }

    @Override
    public void requireCaller() {
        simulation.hostOfCaller();
    }

    @Override
    public long nanoTime() {
        return job.host(simulation.hostOfCaller()).nanoTime();
    }

    @Override
    public void sleep(long ns) throws InterruptedException {
        Host host = job.host(simulation.hostOfCaller());
        host.enter();
        try {
            host.await(() -> false, ns);
        } finally {
            host.exit();
        }
    }

    @Override
    public void exit(int status) {
        // The system keeps only the low byte of a status.
        int kept = status & 0xff;
        int rank = simulation.hostOfCaller();
        nanoTime();
        if (kept != 0) blame(rank, Failure.ofExit(kept));
        exited.set(rank);
        leave(rank);
        Host host = job.host(rank);
        host.enter();
        host.await(() -> false);
    }

    @Override
    public void onSpin(boolean isNew, boolean readsSharedMemory) {
        // Reading the clock lets the other threads catch up, and one of them may end the wait.
        long nowNs = nanoTime();
        boolean isOverdue = System.nanoTime() - spinStartRealNs > SPIN_PATIENCE_NS;
        if (!isNew && isOverdue && readsSharedMemory && simulation.areOthersStuckSince(spinStartNs)) {
            fail("rank " + runningRank() + " spins on shared memory that nothing will change, "
                    + Places.of(Thread.currentThread().getStackTrace())
                    + "\nA node sees another's writes only through a lock, a barrier or an atomic.");
            nanoTime();
        }
        if (isNew || isOverdue) {
            spinStartNs = nowNs;
            spinStartRealNs = System.nanoTime();
        }
    }
}
