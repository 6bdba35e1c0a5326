package io.pagewire.barrier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.Barrier;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.Range;
import io.pagewire.Reduction;
import io.pagewire.SharedIntArray;
import io.pagewire.sim.SimCluster;
import io.pagewire.wire.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BarrierTest {
    @Test
    void theTreeHoldsEveryRankOnceAndInOrder() {
        for (int nodes : IntStream.concat(IntStream.rangeClosed(1, 200), IntStream.of(1024, 4096))
                .toArray()) {
            List<Integer> order = new ArrayList<>();
            walk(0, nodes, order);
            if (nodes > 1) walk(new CollectiveTree(0, nodes, 8).partner, nodes, order);
            assertThat(order).isEqualTo(IntStream.range(0, nodes).boxed().toList());
        }
    }

    private static void walk(int rank, int nodes, List<Integer> order) {
        order.add(rank);
        int[] children = new CollectiveTree(rank, nodes, 8).children;
        assertThat(children.length).isLessThanOrEqualTo(8);
        for (int child : children) {
            assertThat(new CollectiveTree(child, nodes, 8).parent).isEqualTo(rank);
            walk(child, nodes, order);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 8, 65})
    void allReduceIsALeftFoldInRankOrder(int nodes) {
        double[] values = IntStream.range(0, nodes)
                .mapToDouble(rank -> Math.pow(-7.1, rank % 23))
                .toArray();
        double sum = values[0];
        for (int rank = 1; rank < nodes; rank++) sum += values[rank];
        double expected = sum;
        SimCluster.of(nodes).run(node -> {
            assertThat(node.dsm().allReduce(values[node.rank()], Reduction.SUM)).isEqualTo(expected);
            assertThat(node.dsm().allReduce(-0.5 - node.rank(), Reduction.MAX)).isEqualTo(-0.5);
            assertThat(node.dsm().allReduce(node.rank() + 0.5, Reduction.MIN)).isEqualTo(0.5);
            assertThat(node.dsm().allReduce(node.rank(), Reduction.MAX)).isEqualTo(nodes - 1);
            assertThat(node.dsm().allReduce(Long.MIN_VALUE + node.rank(), Reduction.MIN))
                    .isEqualTo(Long.MIN_VALUE);
        });
    }

    @Test
    void differentCollectivesFailTheJobByName() {
        List<DsmException> failures = SimCluster.of(4)
                .runToFailures(node -> assertThatThrownBy(() -> {
                            node.on(3, () -> node.dsm().allReduce(1.0, Reduction.MIN));
                            node.dsm().barrier();
                        })
                        .hasMessageContaining("rank 2 is at barrier(), but rank 3 is at allReduce(double, MIN)"));
        assertThat(failures).hasSize(4).allMatch(failure -> failure.reason() == Reason.MISMATCH);
    }

    @Test
    void differentPartiesFailTheJobByName() {
        assertThat(SimCluster.of(2)
                        .runToFailures(node -> assertThatThrownBy(node.dsm().barrier("b", 2 + node.rank())::await)
                                .hasMessageContaining("opened the barrier \"b\" for")))
                .hasSize(2);
    }

    @Test
    void aSecondThreadInTheNodeBarrierIsRefused() {
        SimCluster.of(2).run(node -> {
            node.on(1, () -> node.at(200));
            node.on(
                    0,
                    () -> node.fork(() -> {
                        node.at(100);
                        assertThatThrownBy(node.dsm()::barrier).isInstanceOf(IllegalStateException.class);
                    }));
            node.dsm().barrier();
        });
    }

    @Test
    void aBarrierThatNeedsANodeThatLeftFails() {
        SimCluster.of(5).run(node -> {
            node.dsm().barrier();
            for (int attempt = 0; attempt < 2 && node.rank() != 3; attempt++) {
                assertThatThrownBy(node.dsm()::barrier)
                        .isInstanceOfSatisfying(
                                DsmException.class, e -> assertThat(e.reason()).isEqualTo(Reason.NODE_LEFT))
                        .hasMessageStartingWith("rank 3 has left");
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aNamedBarrierThatNeedsANodeThatLeftFails(int roundsBefore) {
        SimCluster.of(3).run(node -> {
            Barrier barrier = node.dsm().barrier("b", 3);
            for (int round = 0; round < roundsBefore; round++) barrier.await();
            if (node.rank() != 1) assertThatThrownBy(barrier::await).hasMessageStartingWith("rank 1 has left");
        });
    }

    @Test
    void aNamedBarrierOutlastsANodeThatItDoesNotNeed() {
        SimCluster.of(3).run(node -> {
            for (int round = 1; round <= 2 && node.rank() != 0; round++) {
                if (node.rank() == 1) node.at(round * 60_000L);
                node.dsm().barrier("b", 2).await();
                assertThat(node.host().nanoTime()).isGreaterThanOrEqualTo(round * 60_000 * SimCluster.MS);
            }
        });
    }

    @Test
    void workersShareARangeAndSeeEachOtherAfterTheirBarrier() {
        SimCluster.of(3).run(node -> {
            SharedIntArray owners = node.dsm().intArray("owners", 20);
            node.dsm().parallel(4, worker -> {
                assertThat(worker.count()).isEqualTo(12);
                assertThat(worker.index() / 4).isEqualTo(node.rank());
                Range share = worker.share(5, 20);
                for (long i = share.from(); i < share.to(); i++) owners.set(i, owners.get(i) + worker.index() + 1);
                worker.barrier();
                int[] seen = new int[15];
                owners.get(5, seen, 0, 15);
                assertThat(seen).containsExactly(1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
            });
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void workersCombineTheirValuesInAFixedOrder(int threads) {
        double expected = 0;
        for (int rank = 0; rank < 3; rank++) {
            double ofNode = 0;
            for (int index = rank * threads; index < (rank + 1) * threads; index++) ofNode += 1.0 / (3 + index);
            expected += ofNode;
        }
        double sum = expected;
        SimCluster.of(3)
                .run(node -> node.dsm().parallel(threads, worker -> {
                    for (long round = 0; round < 20; round++) {
                        assertThat(worker.allReduce(1.0 / (3 + worker.index()), Reduction.SUM))
                                .isEqualTo(sum);
                        assertThat(worker.allReduce(round - worker.index(), Reduction.MIN))
                                .isEqualTo(round + 1 - worker.count());
                    }
                }));
    }

    @Test
    void workersThatCombineDifferentlyAreNamed() {
        assertThat(SimCluster.of(1)
                        .runToFailures(node -> assertThatThrownBy(() -> node.dsm()
                                        .parallel(
                                                2, worker -> worker.allReduce(1.0, Reduction.values()[worker.index()])))
                                .hasMessageContainingAll(
                                        "worker 0 waits at allReduce(double, SUM)",
                                        "worker 1 waits at allReduce(double, MIN)")))
                .hasSize(1);
    }

    @Test
    void aWorkersExceptionEndsTheJobAndIsRethrown() {
        IllegalStateException thrown = new IllegalStateException("worker 3 broke");
        assertThat(SimCluster.of(2)
                        .runToFailures(node -> assertThatThrownBy(() -> node.dsm()
                                        .parallel(2, worker -> {
                                            if (worker.index() == 3) throw thrown;
                                            worker.barrier();
                                        }))
                                .hasMessageContaining("worker 3 broke")
                                .matches(e -> (e == thrown) == (node.rank() == 1))))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 20})
    void arraysAreReducedAndBroadcastInPlace(int nodes) {
        int length = 40_000;
        double[] expected = new double[length];
        for (int rank = 0; rank < nodes; rank++) {
            for (int i = 0; i < length; i++) expected[i] += 1.0 / (1 + i + 7 * rank);
        }
        SimCluster.of(nodes).run(node -> {
            double[] sums = IntStream.range(0, length)
                    .mapToDouble(i -> 1.0 / (1 + i + 7 * node.rank()))
                    .toArray();
            node.dsm().allReduce(sums, Reduction.SUM);
            assertThat(sums).isEqualTo(expected);
            int[] extremes = {-node.rank(), node.rank(), 7};
            node.dsm().allReduce(extremes, Reduction.MIN);
            assertThat(extremes).containsExactly(1 - nodes, 0, 7);
            float[] halves = {0.5f};
            node.dsm().allReduce(halves, Reduction.SUM);
            assertThat(halves).containsExactly(nodes / 2f);
            node.dsm().allReduce(new long[0], Reduction.MAX);

            byte[] text = {(byte) node.rank(), -1, 3};
            node.dsm().broadcast(text, nodes - 1);
            assertThat(text).containsExactly(nodes - 1, -1, 3);
            assertThat(node.dsm().broadcast(node.rank() + 0.5, nodes / 2)).isEqualTo(nodes / 2 + 0.5);
            assertThatThrownBy(() -> node.dsm().broadcast(1, nodes)).isInstanceOf(IllegalArgumentException.class);
        });
    }

    @Test
    void arraysOfDifferentLengthsFailTheJobByName() {
        assertThat(SimCluster.of(2)
                        .runToFailures(node -> assertThatThrownBy(
                                        () -> node.dsm().allReduce(new long[3 + node.rank()], Reduction.SUM))
                                .hasMessageContaining("rank 1 is at allReduce(long[4], SUM)")))
                .hasSize(2);
    }

    @Test
    void aNamedBarrierFailsWhenANodeLeavesWithSomeOfItsThreadsWaiting() {
        SimCluster.of(2).run(node -> {
            Barrier barrier = node.dsm().barrier("b", 3);
            node.on(
                    1,
                    () -> node.fork(
                            () -> assertThatThrownBy(barrier::await).isInstanceOf(IllegalStateException.class)));
            node.at(100);
            node.on(0, () -> assertThatThrownBy(barrier::await).hasMessageStartingWith("rank 1 has left"));
        });
    }

    @Test
    void onlyIdleNamesAreForgotten() {
        RecentNames<Integer> names = new RecentNames<>(number -> number != 0);
        for (int number = 0; number < 3 * RecentNames.KEPT; number++) names.put(Name.of("b" + number), number);
        assertThat(names.all())
                .hasSize(RecentNames.KEPT)
                .contains(0, 3 * RecentNames.KEPT - 1)
                .doesNotContain(1);
    }
}
