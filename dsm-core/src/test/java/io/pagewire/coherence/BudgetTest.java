package io.pagewire.coherence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.LongSpan;
import io.pagewire.Placement;
import io.pagewire.SharedLongArray;
import io.pagewire.sim.SimCluster;
import io.pagewire.sim.SimNode;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

/** Four nodes with 2 MiB each, and an array of 6 MiB. */
class BudgetTest {
    private static final long BUDGET = 2 << 20;
    private static final int LENGTH = (6 << 20) / Long.BYTES;

    private final SimCluster cluster = SimCluster.of(4).settings(settings -> settings.memoryBytes(BUDGET));

    @Test
    void everyNodeReadsAnArrayThatNoneCouldHold() {
        cluster.run(node -> {
            SharedLongArray a = node.dsm().longArray("a", LENGTH);
            for (int round = 1; round <= 2; round++) {
                for (int i = 0; i < LENGTH / 4; i++) a.set(node.rank() * (LENGTH / 4) + i, round);
                node.dsm().barrier();
                assertThat(sumByElements(node, a)).isEqualTo((long) round * LENGTH);
                long[] copy = new long[LENGTH];
                a.get(0, copy, 0, LENGTH);
                assertThat(copy).containsOnly(round);
                node.dsm().barrier();
            }
        });
    }

    @Test
    void oneNodeWritesAPlacedArrayThatItCouldNotHold() {
        cluster.run(node -> {
            SharedLongArray a = node.dsm().longArray("a", LENGTH, Placement.BLOCK);
            node.step(0, () -> a.fill(1));
            node.step(3, () -> {
                for (int i = 0; i < LENGTH; i += 64) a.set(i, a.get(i) + 64);
                assertWithinBudget(node);
            });
            assertThat(sumByElements(node, a)).isEqualTo(2L * LENGTH);
        });
    }

    @Test
    void whatCannotFitIsRefusedWithTheFiguresAndNothingIsLost() {
        cluster.run(node -> {
            SharedLongArray a = node.dsm().longArray("a", LENGTH);
            SharedLongArray small = node.dsm().longArray("small", 2048);
            small.set(node.rank() * 512L, 5);
            assertThatThrownBy(() -> a.write(0, LENGTH))
                    .isInstanceOfSatisfying(
                            DsmException.class, e -> assertThat(e.reason()).isEqualTo(Reason.MEMORY))
                    .hasMessageContaining("needs 6291456 bytes more for the array \"a\", but 2093056 are available")
                    .hasMessageContaining("2097152 (DSM_MEMORY)");
            node.dsm().barrier();
            try (LongSpan start = small.read(0, 2048)) {
                assertThat(start.get(0) + start.get(1536)).isEqualTo(10);
            }
        });
    }

    @Test
    void aHomeThatIsSentMoreThanItCanHoldEndsTheJob() {
        assertThat(cluster.runToFailures(node -> assertThatThrownBy(() -> {
                            node.step(
                                    0,
                                    () -> node.dsm()
                                            .longArray("a", LENGTH, Placement.node(2))
                                            .fill(1));
                            node.dsm().barrier();
                        })
                        .hasMessageStartingWith("rank 2 needs")))
                .hasSize(4)
                .allMatch(failure -> failure.reason() == Reason.MEMORY);
    }

    @Test
    void freeingGivesTheMemoryAndTheNameBack() {
        cluster.run(node -> {
            for (int round = 1; round <= 20; round++) {
                SharedLongArray a = node.dsm().longArray("a", LENGTH / 2 + round);
                assertThat(a.get(node.rank() * (LENGTH / 8))).isZero();
                a.fill(node.rank() * (LENGTH / 8), LENGTH / 8, round);
                node.dsm().barrier();
                LongSpan open = a.read(0, 10);
                assertThat(open.get(0)).isEqualTo(round);
                node.dsm().barrier();
                if (round % 2 == 0 || node.rank() == 1) a.free();
                node.dsm().barrier();
                assertThatThrownBy(() -> a.get(0)).hasMessage("the array \"a\" has been freed");
                assertThatThrownBy(() -> open.get(0)).isInstanceOf(IllegalStateException.class);
                assertThat(node.dsm().stats().residentBytes()).isZero();
            }
        });
    }

    @Test
    void pagesThatArePrefetchedDoNotCrowdOutASpan() {
        cluster.run(node -> {
            SharedLongArray a = node.dsm().longArray("a", LENGTH, Placement.BLOCK);
            SharedLongArray unplaced = node.dsm().longArray("b", 100 * 512);
            node.step(1, () -> a.fill(LENGTH / 4, 3 * (LENGTH / 4), 1));
            node.on(0, () -> {
                a.prefetch(0, LENGTH);
                try (LongSpan span = unplaced.write(0, 100 * 512)) {
                    assertThat(span.get(0)).isZero();
                }
            });
        });
    }

    @Test
    void pagesThatAnotherNodeClaimedFirstCanBeEvicted() {
        int length = LENGTH / 4;
        cluster.run(node -> {
            SharedLongArray a = node.dsm().longArray("a", length);
            // Each node claims a quarter, and then writes the rest without having heard of the others' claims.
            for (int i = 0; i < length; i += 4) {
                if (i == length / 4) node.at(100);
                a.set((i + node.rank() * (length / 4)) % length + node.rank(), 1);
                if (i % 512 == 0) assertWithinBudget(node);
            }
            node.dsm().barrier();
            assertThat(a.get(0) + a.get(length - 1)).isEqualTo(2);
            assertWithinBudget(node);
        });
    }

    @Test
    void aHomeThatIsNearlyFullMakesNoTwinsForPushes() {
        cluster.run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 480 * 512);
            for (int step = 1; step <= 5; step++) {
                long value = step;
                node.step(0, () -> a.fill(value));
                node.step(1, () -> a.read(0, 50 * 512).close());
                assertWithinBudget(node);
            }
        });
    }

    @Test
    void twoWriteSpansThatFitOnlyOneAtATimeAreNotBothOpened() {
        cluster.run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 300 * 512);
            node.step(0, () -> a.fill(1));
            node.on(1, () -> {
                cluster.network().hold(0, 1);
                Runnable first = node.fork(() -> a.write(0, 150 * 512));
                node.fork(() -> {
                    node.sleep(20 * SimCluster.MS);
                    cluster.network().release(0, 1);
                });
                node.sleep(10 * SimCluster.MS);
                assertThatThrownBy(() -> a.write(150 * 512, 150 * 512)).hasMessageContaining("DSM_MEMORY");
                first.run();
                assertWithinBudget(node);
            });
        });
    }

    @Test
    void pagesThatAreOnlyReadAnyMoreGiveUpTheirTwins() {
        cluster.run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 380 * 512, Placement.node(0));
            node.step(1, () -> a.fill(0, 220 * 512, 1));
            try (LongSpan all = a.read(0, 380 * 512)) {
                assertThat(all.get(219 * 512) + all.get(220 * 512)).isOne();
            }
        });
    }

    @Test
    void aFreedArrayIsLeftToTheCollector() {
        SimCluster.of(2).run(node -> {
            WeakReference<SharedLongArray> array =
                    new WeakReference<>(node.dsm().longArray("a", LENGTH));
            node.step(0, () -> array.get().fill(1));
            node.step(1, () -> assertThat(array.get().get(0)).isOne());
            node.step(0, () -> array.get().free());
            System.gc();
            assertThat(array.get()).isNull();
        });
    }

    private static long sumByElements(SimNode node, SharedLongArray array) {
        long sum = 0;
        for (int i = 0; i < LENGTH; i++) {
            sum += array.get(i);
            if (i % 20_000 == 0) assertWithinBudget(node);
        }
        return sum;
    }

    private static void assertWithinBudget(SimNode node) {
        assertThat(node.dsm().stats().residentBytes()).isLessThanOrEqualTo(BUDGET);
    }
}
