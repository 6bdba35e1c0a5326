package io.pagewire.model;

import io.pagewire.DsmConfig;
import io.pagewire.Stats;
import io.pagewire.sim.SimCluster;
import io.pagewire.sim.SimNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** One seed's program, run on the real protocol and checked, read by read, against the {@link MemoryModel}. */
final class RandomProgram {
    /** The model's view of a lock, a barrier or Java's own synchronisation. */
    static final class SyncObject {
        /** The writes that an acquire reveals. */
        final BitSet released = new BitSet();

        /** For a read-write lock, what its readers have released, which only a writer acquires. */
        final BitSet releasedByReaders = new BitSet();

        /** For a counter, what had happened before each increment. */
        final Map<Long, BitSet> beforeValue = new HashMap<>();

        int writers;
        int readers;
    }

    final Scenario scenario;
    final MemoryModel model = new MemoryModel();
    final List<Stats> stats = new ArrayList<>();
    private final long seed;
    private final Map<String, SyncObject> syncObjects = new HashMap<>();

    RandomProgram(long seed) {
        this.seed = seed;
        scenario = new Scenario(new SplittableRandom(seed));
    }

    SyncObject sync(String name) {
        return syncObjects.computeIfAbsent(name, key -> new SyncObject());
    }

    /** Returns the fingerprint of the run. */
    long run() {
        return run(settings -> settings);
    }

    long run(UnaryOperator<DsmConfig.Builder> change) {
        SimCluster cluster = new SimCluster(seed, scenario.nodes, scenario.faults)
                .tuning(scenario.tuning)
                .settings(settings -> change.apply(settings).disable(scenario.disabled));
        cluster.run(this::runNode);
        return cluster.network().fingerprint();
    }

    private void runNode(SimNode node) {
        int first = IntStream.of(scenario.threadsOf).limit(node.rank()).sum();
        List<Runnable> joins = new ArrayList<>();
        for (int local = 1; local < scenario.threadsOf[node.rank()]; local++) {
            joins.add(node.fork(actor(node, first + local, false)::run));
        }
        actor(node, first, true).run();
        joins.forEach(Runnable::run);
        stats.add(node.dsm().stats());
    }

    private Actor actor(SimNode node, int thread, boolean leader) {
        return new Actor(this, node, thread, leader, new SplittableRandom(seed * 1_000_003 + thread));
    }
}
