package io.pagewire.model;

import static io.pagewire.sim.SimNode.locked;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Consistency;
import io.pagewire.SharedAtomicLong;
import io.pagewire.SharedLongArray;
import io.pagewire.net.sim.Faults;
import io.pagewire.sim.SimCluster;
import io.pagewire.sim.SimNode;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table of docs/memory-model.md. Each test must see every outcome that the model allows there, and no other. */
class LitmusTest {
    private static final int SEEDS = 40;

    /** One node's view of a run. Each variable is a page, written whole, and cached everywhere at the start. */
    private record Run(
            SimNode node,
            Consistency consistency,
            SharedLongArray x,
            SharedLongArray y,
            SharedLongArray flag,
            long[] seen) {
        Lock lock(String name) {
            return node.dsm().lock(name, consistency);
        }

        /** Takes the lock until the flag under it is set, and then reads under it. */
        void onceFlagged(Lock lock, SharedLongArray which, SimNode.Action read) {
            boolean[] done = {false};
            while (!done[0]) {
                locked(lock, () -> {
                    done[0] = which.get(0) == 1;
                    if (done[0]) read.run();
                });
                node.sleep(100_000);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"LAZY_RELEASE,1", "SCOPE,1"})
    void writtenUnderTheLock(Consistency consistency, String allowed) {
        expect(consistency, allowed, run -> {
            run.node.on(0, () -> locked(run.lock("l"), () -> set(run.x, run.flag)));
            run.node.on(1, () -> run.onceFlagged(run.lock("l"), run.flag, () -> run.seen[0] = run.x.get(0)));
        });
    }

    @ParameterizedTest
    @CsvSource({"LAZY_RELEASE,1", "SCOPE,0 1"})
    void writtenBeforeTheLock(Consistency consistency, String allowed) {
        expect(consistency, allowed, run -> {
            run.node.on(0, () -> set(run.x));
            run.node.on(0, () -> locked(run.lock("l"), () -> set(run.flag)));
            run.node.on(1, () -> run.onceFlagged(run.lock("l"), run.flag, () -> run.seen[0] = run.x.get(0)));
        });
    }

    @ParameterizedTest
    @CsvSource({"LAZY_RELEASE,1", "SCOPE,1"})
    void writtenUnderANestedLock(Consistency consistency, String allowed) {
        expect(consistency, allowed, run -> {
            run.node.on(
                    0, () -> locked(run.lock("outer"), () -> locked(run.lock("inner"), () -> set(run.x, run.flag))));
            run.node.on(1, () -> run.onceFlagged(run.lock("outer"), run.flag, () -> run.seen[0] = run.x.get(0)));
        });
    }

    @ParameterizedTest
    @CsvSource({"LAZY_RELEASE,1", "SCOPE,0 1"})
    void passedAlongAChainOfTwoLocks(Consistency consistency, String allowed) {
        expect(consistency, allowed, run -> {
            run.node.on(0, () -> locked(run.lock("first"), () -> set(run.x)));
            run.node.on(1, () -> run.onceFlagged(run.lock("first"), run.x, () -> {}));
            run.node.on(1, () -> locked(run.lock("second"), () -> set(run.flag)));
            run.node.on(2, () -> run.onceFlagged(run.lock("second"), run.flag, () -> run.seen[0] = run.x.get(0)));
        });
    }

    /** A scope acquire comes first, and must not hide from the lazy one what it did not reveal itself. */
    @Test
    void aLazyLockAfterAScopeLock() {
        expect(Consistency.SCOPE, "1", run -> {
            Lock lazy = run.node.dsm().lock("lazy");
            run.node.on(0, () -> set(run.x));
            run.node.on(0, () -> locked(lazy, () -> {}));
            run.node.on(0, () -> locked(run.lock("l"), () -> set(run.flag)));
            run.node.on(1, () -> run.onceFlagged(run.lock("l"), run.flag, () -> {}));
            run.node.on(1, () -> locked(lazy, () -> run.seen[0] = run.x.get(0)));
        });
    }

    @Test
    void aBarrierAfterAScopeLock() {
        expect(Consistency.SCOPE, "1", run -> {
            run.node.on(0, () -> set(run.x));
            run.node.on(0, () -> locked(run.lock("l"), () -> set(run.flag)));
            run.node.on(1, () -> run.onceFlagged(run.lock("l"), run.flag, () -> {}));
            run.node.dsm().barrier();
            run.node.on(1, () -> run.seen[0] = run.x.get(0));
        });
    }

    @Test
    void publishedByAnAtomic() {
        expect(Consistency.SCOPE, "1", run -> {
            SharedAtomicLong ready = run.node.dsm().atomicLong("ready");
            run.node.on(0, () -> set(run.x));
            run.node.on(0, () -> ready.set(1));
            run.node.on(1, () -> run.seen[0] = ready.awaitChange(0) * run.x.get(0));
        });
    }

    /** The outcome is how many of the two nodes see the other's store. */
    @ParameterizedTest
    @CsvSource({"false,0 1", "true,1 2"})
    void storeBuffering(boolean atomic, String allowed) {
        expect(Consistency.LAZY_RELEASE, allowed, run -> {
            int rank = run.node.rank();
            if (rank == 2) return;
            if (atomic) {
                run.node.dsm().atomicLong("a" + rank).set(1);
                long other = run.node.dsm().atomicLong("a" + (1 - rank)).get();
                run.seen[0] += other;
            } else {
                set(rank == 0 ? run.x : run.y);
                long other = (rank == 0 ? run.y : run.x).get(0);
                run.seen[0] += other;
            }
        });
    }

    private static void set(SharedLongArray... variables) {
        for (SharedLongArray variable : variables) variable.fill(1);
    }

    private static void expect(Consistency consistency, String allowed, Consumer<Run> program) {
        Set<String> outcomes = new TreeSet<>();
        for (long seed = 1; seed <= SEEDS; seed++) {
            long[] seen = {0};
            SplittableRandom random = new SplittableRandom(seed);
            int home = random.nextInt(3);
            new SimCluster(
                            seed,
                            3,
                            Faults.NONE.loss(seed % 2 * 0.1).reordering(0.2).delay(1_000, 300_000))
                    .run(node -> {
                        Run run = new Run(
                                node,
                                consistency,
                                variable(node, "x", home),
                                variable(node, "y", home),
                                variable(node, "flag", home),
                                seen);
                        node.dsm().barrier();
                        node.sleep(random.nextInt(1_000_000));
                        program.accept(run);
                        node.dsm().barrier();
                    });
            outcomes.add(Long.toString(seen[0]));
        }
        assertThat(String.join(" ", outcomes)).as("seeds 1 to %d", SEEDS).isEqualTo(allowed);
    }

    private static SharedLongArray variable(SimNode node, String name, int home) {
        SharedLongArray variable = node.dsm().longArray(name, 512);
        node.step(home, () -> variable.set(511, 7));
        variable.get(0);
        return variable;
    }
}
