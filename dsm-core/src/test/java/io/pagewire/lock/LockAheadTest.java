package io.pagewire.lock;

import static io.pagewire.sim.SimNode.locked;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Adaptation;
import io.pagewire.Consistency;
import io.pagewire.SharedLongArray;
import io.pagewire.sim.SimCluster;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LockAheadTest {
    private static final int NODES = 4;
    private static final int LOCKS = 1024;

    /** What all nodes took: virtual time, which is round trips on this network, and messages. */
    private record Cost(long ns, long messages) {}

    /** Has every node add one under each lock, in an order that depends on its rank, and checks the sums. */
    private static Cost cost(Consistency consistency, IntBinaryOperator order, Adaptation... disabled) {
        long[] totals = new long[2];
        SimCluster.of(NODES).settings(settings -> settings.disable(disabled)).run(node -> {
            SharedLongArray counts = node.dsm().longArray("counts", LOCKS);
            node.dsm().barrier();
            long startNs = node.host().nanoTime();
            long messages = node.cost(() -> {
                        for (int step = 0; step < LOCKS; step++) {
                            int cell = order.applyAsInt(node.rank(), step);
                            locked(
                                    node.dsm().lock("cell[" + cell + "]", consistency),
                                    () -> counts.set(cell, counts.get(cell) + 1));
                        }
                        node.dsm().barrier();
                    })
                    .messages();
            totals[0] = node.host().nanoTime() - startNs;
            totals[1] += messages;
            assertThat(IntStream.range(0, LOCKS).mapToLong(counts::get)).containsOnly((long) NODES);
        });
        return new Cost(totals[0], totals[1]);
    }

    @ParameterizedTest
    @EnumSource(Consistency.class)
    void aSweepWaitsForFewOfItsLocks(Consistency consistency) {
        IntBinaryOperator staggered = (rank, step) -> (rank * LOCKS / NODES + step) % LOCKS;

        Cost without = cost(consistency, staggered, Adaptation.LOCK_AHEAD);

        assertThat(cost(consistency, staggered).ns).isLessThan(without.ns / 5);
    }

    @Test
    void nodesThatSweepAbreastLoseLittle() {
        IntBinaryOperator abreast = (rank, step) -> step;

        Cost with = cost(Consistency.LAZY_RELEASE, abreast);

        Cost without = cost(Consistency.LAZY_RELEASE, abreast, Adaptation.LOCK_AHEAD);
        assertThat(with.ns).isLessThan(without.ns * 11 / 10);
        assertThat(with.messages).isLessThan(without.messages * 3 / 2);
    }

    @Test
    void locksTakenInNoOrderAreNotAskedFor() {
        IntBinaryOperator scattered = (rank, step) -> (rank * 300 + step * 389) % LOCKS;

        assertThat(cost(Consistency.LAZY_RELEASE, scattered))
                .isEqualTo(cost(Consistency.LAZY_RELEASE, scattered, Adaptation.LOCK_AHEAD));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "lock", "cell.007", "12345678901"})
    void someNamesAreOfNoRow(String name) {
        assertThat(Numbered.parse(name)).isNull();
    }

    @Test
    void theLastNumberInANameCounts() {
        assertThat(Numbered.parse("grid 2, row[9]").sibling(10)).hasToString("grid 2, row[10]");
    }
}
