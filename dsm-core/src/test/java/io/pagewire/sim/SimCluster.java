package io.pagewire.sim;

import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.net.Host;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Simulation;
import io.pagewire.node.Node;
import io.pagewire.node.Tuning;
import io.pagewire.wire.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Real nodes on a simulated network. Rank {@code r} runs on host {@code r}. */
public final class SimCluster {
    public static final long MS = 1_000_000;

    private final long seed;
    private final int size;
    private final Simulation simulation;
    private final List<Host> hosts = new ArrayList<>();
    private Tuning tuning;
    private UnaryOperator<DsmConfig.Builder> settings = builder -> builder;

    /** What each node runs. It is closed afterwards. */
    @FunctionalInterface
    public interface Program {
        void run(SimNode node) throws Exception;
    }

    public SimCluster(long seed, int size, Faults faults) {
        this.seed = seed;
        this.size = size;
        simulation = new Simulation(seed, faults);
        tuning = defaultTuning(size);
        for (int rank = 0; rank < size; rank++) hosts.add(simulation.addHost());
    }

    /** Returns a cluster on a perfect network. */
    public static SimCluster of(int size) {
        return new SimCluster(1, size, Faults.NONE);
    }

    public static Tuning defaultTuning(int size) {
        return Tuning.forNodes(size, () -> 1L << 32);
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
        tuning = newTuning;
        return this;
    }

    public SimCluster settings(UnaryOperator<DsmConfig.Builder> change) {
        settings = change;
        return this;
    }

    public Simulation network() {
        return simulation;
    }

    /** Runs the program, and fails if the job does. */
    public void run(Program program) {
        for (DsmException failure : runToFailures(program)) {
            throw new AssertionError("the job failed with seed " + seed, failure);
        }
    }

    /** Runs the program, and returns the failure of each node that ended with one. */
    public List<DsmException> runToFailures(Program program) {
        List<DsmException> failures = new ArrayList<>();
        SplittableRandom random = new SplittableRandom(seed);
        for (int rank = 0; rank < size; rank++) {
            Host host = hosts.get(rank);
            DsmConfig config = settings.apply(
                            DsmConfig.builder().nodes(size).rank(rank).coordinator("simulated:1"))
                    .build();
            long nonce = random.nextLong();
            host.fork("rank-" + rank, () -> {
                Node node = Node.join(host, config, tuning, hosts.get(0).port().address(), nonce);
                SimNode.unchecked(() -> program.run(new SimNode(node, host)));
                node.close();
                DsmException failure = node.awaitStop();
                if (failure != null) failures.add(failure);
            });
        }
        try {
            simulation.run(TimeUnit.HOURS.toNanos(1));
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("failed with seed " + seed + ": " + e, e);
        }
        return failures;
    }
}
