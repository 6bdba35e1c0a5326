package io.pagewire.apps.kernel;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.Reduction;
import io.pagewire.Stats;
import io.pagewire.Worker;
import io.pagewire.net.fabric.live.Lateness;
import io.pagewire.net.fabric.live.Timing;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** What a running kernel is given on one node. */
public final class KernelContext implements ProgressSink {
    private final Dsm dsm;
    private final int threads;
    private final Consistency consistency;
    private final ProgressSink progress;
    private Cost cost = Cost.NONE;
    private Lateness lateness = Lateness.NONE;

    KernelContext(Dsm dsm, int threads, Consistency consistency, ProgressSink progress) {
        this.dsm = dsm;
        this.threads = threads;
        this.consistency = consistency;
        this.progress = progress;
    }

    /** Returns this node. */
    public Dsm dsm() {
        return dsm;
    }

    /** Returns the number of threads on each node. */
    public int threads() {
        return threads;
    }

    /** Returns the consistency that the user chose for the kernel's locks. */
    public Consistency consistency() {
        return consistency;
    }

    /** Runs the body on {@link #threads} threads of every node, as {@link Dsm#parallel} does. */
    public void parallel(Consumer<Worker> body) {
        dsm.parallel(threads, body);
    }

    /** Like {@link #parallel}, and returns what the body made for each of this node's workers, for a later phase. */
    public <T> Function<Worker, T> perWorker(Function<Worker, T> setUp) {
        Map<Integer, T> made = new ConcurrentHashMap<>();
        parallel(worker -> made.put(worker.index(), setUp.apply(worker)));
        return worker -> Objects.requireNonNull(made.get(worker.index()));
    }

    /** Refuses, before they are allocated, private arrays that do not fit this node's heap. */
    public void requireHeapPerWorker(String problem, double bytes) {
        Inputs.requireHeap(problem + " with --threads " + threads, bytes * threads);
    }

    /** Like {@link #parallel}, and adds the body's time and traffic to the report. */
    public void timed(Consumer<Worker> body) {
        // Without this barrier, a node that is early would time the others' set-up.
        dsm.barrier();
        Stats before = dsm.stats();
        Lateness lateBefore = latenessSoFar();
        long startNs = dsm.nanoTime();
        parallel(body);
        cost = cost.plus(dsm.nanoTime() - startNs, dsm.stats().minus(before));
        lateness = lateness.plus(latenessSoFar().minus(lateBefore));
    }

    @Override
    public void progress(Supplier<String> status) {
        if (dsm.rank() == 0) progress.progress(status);
    }

    /** Returns a context whose time is not reported, for a verification that runs the plain Java version. */
    public PlainContext untimed() {
        return new PlainContext(status -> progress(() -> "verifying, " + status.get()), () -> 0);
    }

    Cost cost() {
        return cost;
    }

    /** On a live fabric, a collective that returns how well it kept its timing in the timed phase. */
    Optional<Timing> timingOverCluster() {
        return fabricTiming().map(timing -> timing.with(lateness.map(sum -> dsm.allReduce(sum, Reduction.SUM))));
    }

    private Lateness latenessSoFar() {
        return fabricTiming().map(Timing::lateness).orElse(Lateness.NONE);
    }

    private Optional<Timing> fabricTiming() {
        return dsm instanceof Timing.Source node ? node.fabricTiming() : Optional.empty();
    }
}
