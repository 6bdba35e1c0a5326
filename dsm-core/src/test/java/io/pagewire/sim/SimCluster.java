package io.pagewire.sim;

import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.jvm.SimulatedJob;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Simulation;
import io.pagewire.node.Tuning;
import io.pagewire.wire.Name;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Real nodes on a simulated network. Rank {@code r} runs on host {@code r}. */
public final class SimCluster {
    public static final long MS = 1_000_000;

    private final long seed;
    private final SimulatedJob job;
    private UnaryOperator<DsmConfig.Builder> settings = builder -> builder;

    /** What each node runs. It is closed afterwards. */
    @FunctionalInterface
    public interface Program {
        void run(SimNode node) throws Exception;
    }

    public SimCluster(long seed, int size, Faults faults) {
        this.seed = seed;
        job = SimulatedJob.withFaults(seed, size, faults);
    }

    /** Returns a cluster on a perfect network. */
    public static SimCluster of(int size) {
        return new SimCluster(1, size, Faults.NONE);
    }

    /** Returns a name whose manager is the given rank. */
    public static String nameManagedBy(int rank, int size, String prefix) {
        return IntStream.range(0, 100_000)
                .mapToObj(suffix -> prefix + suffix)
                .filter(name -> Name.of(name).manager(size) == rank)
                .findFirst()
                .orElseThrow();
    }

    public SimCluster tuning(Tuning newTuning) {
        job.setTuning(newTuning);
        return this;
    }

    public SimCluster settings(UnaryOperator<DsmConfig.Builder> change) {
        settings = change;
        return this;
    }

    public Simulation network() {
        return job.simulation();
    }

    /** Runs the program, and fails if the job does. */
    public void run(Program program) {
        for (DsmException failure : runToFailures(program)) {
            throw new AssertionError("the job failed with seed " + seed, failure);
        }
    }

    /** Runs the program, and returns the failure of each node that ended with one. */
    public List<DsmException> runToFailures(Program program) {
        try {
            return job.run(
                    settings.apply(DsmConfig.builder()),
                    TimeUnit.HOURS.toNanos(1),
                    dsm -> program.run(new SimNode(dsm, job.host(dsm.rank()))));
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("failed with seed " + seed + ": " + e, e);
        }
    }
}
