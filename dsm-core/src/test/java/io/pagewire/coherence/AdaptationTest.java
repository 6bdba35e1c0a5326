package io.pagewire.coherence;

import static io.pagewire.sim.SimNode.locked;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Adaptation;
import io.pagewire.Consistency;
import io.pagewire.DoubleSpan;
import io.pagewire.Dsm;
import io.pagewire.LongSpan;
import io.pagewire.SharedDoubleArray;
import io.pagewire.SharedLongArray;
import io.pagewire.Stats;
import io.pagewire.net.sim.Faults;
import io.pagewire.sim.SimCluster;
import io.pagewire.sim.SimNode;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.Lock;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plainly written programs must end up sending what an expert would have. */
class AdaptationTest {
    private static final int PAGE = 512;

    private final List<Stats> costs = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"4,false", "4,true", "8,false", "8,true"})
    void theStencilSettlesToNoFaultsAndLittleMoreThanItsHalo(int nodes, boolean rankZeroInitialises) {
        int width = 2048;
        int rows = 6;
        int steps = 20;
        new SimCluster(5, nodes, Faults.NONE.delay(5_000, 100_000)).run(node -> {
            Dsm dsm = node.dsm();
            int height = nodes * rows;
            SharedDoubleArray[] grids = {dsm.doubleArray("a", height * width), dsm.doubleArray("b", height * width)};
            for (int cell = 0; cell < height * width; cell++) {
                if (node.rank() != (rankZeroInitialises ? 0 : cell / width / rows)) continue;
                for (SharedDoubleArray grid : grids) {
                    grid.set(cell, ((cell / width * 31 + cell % width * 17) % 101) / 100.0);
                }
            }
            dsm.barrier();
            int first = Math.max(1, node.rank() * rows);
            int end = Math.min(height - 1, (node.rank() + 1) * rows);
            for (int step = 0; step < 10; step++) relax(dsm, grids, step, first, end, width);
            costs.add(node.cost(() -> {
                for (int step = 0; step < steps; step++) relax(dsm, grids, step, first, end, width);
            }));
        });
        long haloBytes = 2L * (nodes - 1) * width * Double.BYTES * steps;
        assertThat(total(Stats::remoteFaults)).isZero();
        assertThat(total(Stats::bytes) / (double) haloBytes).isBetween(0.9, 1.2);
    }

    private static void relax(Dsm dsm, SharedDoubleArray[] grids, int step, int first, int end, int width) {
        try (DoubleSpan in = grids[step % 2].read((first - 1L) * width, (end - first + 2) * width);
                DoubleSpan out = grids[1 - step % 2].write((long) first * width, (end - first) * width)) {
            for (int cell = 0; cell < out.length(); cell++) {
                if (cell % width == 0 || cell % width == width - 1) continue;
                double across = in.get(cell + width - 1) + in.get(cell + width + 1);
                out.set(cell, 0.25 * (in.get(cell) + in.get(cell + 2 * width) + across));
            }
        }
        dsm.barrier();
    }

    @ParameterizedTest
    @CsvSource({"2,LAZY_RELEASE", "3,LAZY_RELEASE", "8,LAZY_RELEASE", "8,SCOPE"})
    void aContendedLockWithItsDataChangesNodeInThreeMessagesAndNoFault(int nodes, Consistency consistency) {
        int turns = 40;
        SimCluster.of(nodes).run(node -> {
            SharedLongArray data = node.dsm().longArray("data", 2 * PAGE);
            Lock lock = node.dsm().lock("l", consistency);
            SimNode.Action takeTurns = () -> {
                for (int turn = 0; turn < turns; turn++) {
                    locked(lock, () -> {
                        for (int i = PAGE - 16; i < PAGE + 16; i++) data.set(i, data.get(i) + 1);
                        node.sleep(200_000);
                    });
                }
            };
            takeTurns.run();
            node.at(200);
            costs.add(node.cost(() -> {
                takeTurns.run();
                node.at(400);
            }));
            node.dsm().barrier();
            assertThat(data.get(PAGE)).isEqualTo(2L * nodes * turns);
        });
        assertThat(total(Stats::remoteFaults)).isZero();
        assertThat(total(Stats::messages)).isBetween((long) nodes * turns, 3L * nodes * turns);
    }

    @Test
    void pushesStopOnceTheyGoUnread() {
        SimCluster.of(2).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 4 * PAGE);
            for (boolean read : new boolean[] {true, false}) {
                Stats cost = node.cost(() -> {
                    for (long step = 1; step <= 30; step++) {
                        long value = read ? step : -step;
                        node.step(0, () -> a.fill(value));
                        node.step(read ? 1 : 0, () -> assertThat(sum(a, 1)).isEqualTo(4 * value));
                    }
                });
                node.on(0, () -> assertThat(cost.pagesPushed()).isBetween(read ? 4 * 27L : 4, read ? 4 * 29L : 4 * 4));
            }
            assertThat(a.get(0)).isEqualTo(-30);
        });
    }

    @Test
    void aShortPauseBetweenLongPhasesNeverMakesPushesSlowerToResume() {
        SimCluster.of(2).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", PAGE);
            for (long phase = 0; phase < 8; phase++) {
                long first = 100 * phase;
                Stats cost = node.cost(() -> {
                    for (long step = 1; step <= 40; step++) {
                        long value = first + step;
                        node.step(0, () -> a.fill(value));
                        node.step(step > 4 ? 1 : 0, () -> assertThat(sum(a, 1)).isEqualTo(value));
                    }
                });
                node.on(1, () -> assertThat(cost.remoteFaults()).isBetween(1L, 6L));
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBulkIsFetchedAgainRatherThanPushed(boolean prefetches) {
        SimCluster.of(2).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 1100 * PAGE);
            for (long step = 1; step <= 4; step++) {
                long value = step;
                node.step(0, () -> a.fill(value));
                node.step(1, () -> {
                    if (prefetches) a.prefetch(0, a.length());
                    a.read(0, (int) a.length()).close();
                    assertThat(a.get(a.length() - 1)).isEqualTo(value);
                });
            }
            assertThat(node.dsm().stats().pagesPushed()).isZero();
        });
    }

    @Test
    void aReaderThatComesAndGoesIsSentLittleMoreThanWithoutPushes() {
        assertThat(bytesWithAndWithout(2, Adaptation.PUSH, node -> {
                    SharedLongArray a = node.dsm().longArray("a", 8 * PAGE);
                    for (long step = 1; step <= 1000; step++) {
                        long value = step;
                        node.step(0, () -> a.fill(value));
                        node.step(1, () -> sum(a, value % 8 < 2 ? 1 : 0));
                    }
                }))
                .isLessThan(1.1);
    }

    @Test
    void writersThatTakeTurnsDoNotMakeHomesThrash() {
        assertThat(bytesWithAndWithout(2, Adaptation.MIGRATION, node -> {
                    SharedLongArray a = node.dsm().longArray("a", 8 * PAGE);
                    for (int step = 0; step < 600; step++) {
                        long value = step + 1;
                        node.step(step / 3 % 2, () -> a.fill(value));
                    }
                }))
                .isLessThan(1.1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, -1, -7})
    void evenlySpacedMissesFetchAhead(int stride) {
        int pages = 300;
        SimCluster.of(2).run(node -> {
            int length = pages * Math.abs(stride) * PAGE;
            SharedLongArray a = node.dsm().longArray("a", length);
            node.step(0, () -> a.fill(1));
            node.on(1, () -> {
                for (int i = 0; i < pages; i++) {
                    assertThat(a.get((stride < 0 ? length - 1 : 0) + i * stride * PAGE))
                            .isOne();
                }
                assertThat(node.dsm().stats().remoteFaults()).isLessThanOrEqualTo(3);
                assertThat(node.dsm().stats().pagesFetched()).isEqualTo(pages);
            });
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 6})
    void shortRunsAtRandomPlacesFetchHardlyAnythingAhead(int pagesInRun) {
        assertThat(bytesWithAndWithout(2, Adaptation.FETCH_AHEAD, node -> {
                    SharedLongArray a = node.dsm().longArray("a", 3000 * PAGE);
                    node.step(0, () -> a.fill(1));
                    node.on(
                            1,
                            () -> new SplittableRandom(1).ints(300, 0, 2990).forEach(first -> {
                                for (long page = first; page < first + pagesInRun; page++) a.get(page * PAGE);
                            }));
                }))
                .isLessThan(1.05);
    }

    /** Few pages are pushed; many are fetched, and the fetches answered together. */
    @ParameterizedTest
    @CsvSource({"16,40,0.2", "3000,4,0.33"})
    void whatSevenReadersWantIsSentOnce(int pages, int steps, double mostBytes) {
        double ratio = bytesWithAndWithout(8, Adaptation.MULTICAST, node -> {
            SharedLongArray a = node.dsm().longArray("a", pages * PAGE);
            for (long step = 1; step <= steps; step++) {
                long value = step;
                node.step(0, () -> a.fill(value));
                try (LongSpan all = a.read(0, pages * PAGE)) {
                    for (int i = 0; i < all.length(); i += PAGE) {
                        assertThat(all.get(i)).isEqualTo(value);
                    }
                }
                node.dsm().barrier();
            }
        });
        System.out.printf("multicast, %d pages: %.3f of the bytes%n", pages, ratio);
        assertThat(ratio).isLessThan(mostBytes);
    }

    @Test
    void aPrefetchedRangeNeedsNoWait() {
        SimCluster.of(2).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 40 * PAGE);
            node.step(0, () -> a.fill(1));
            a.prefetch(0, a.length());
            node.at(100);
            assertThat(node.cost(() -> assertThat(sum(a, 1)).isEqualTo(40)).remoteFaults())
                    .isZero();
        });
    }

    @Test
    void noNodeOfALargeClusterSendsMoreThanAFewMessagesABarrier() {
        SimCluster.of(200).run(node -> {
            node.dsm().barrier();
            costs.add(node.cost(node.dsm()::barrier));
        });
        assertThat(costs).allMatch(cost -> cost.messages() <= 9);
        assertThat(total(Stats::messages)).isEqualTo(2 * 199);
    }

    /** Each node works under a lock of its own on pages that all share, and reports under a common lock. */
    @Test
    void scopeLocksAreSparedTheFaultsOfUnrelatedFalseSharing() {
        long[] faults = new long[2];
        for (Consistency consistency : Consistency.values()) {
            costs.clear();
            SimCluster.of(4).run(node -> {
                SharedLongArray accounts = node.dsm().longArray("accounts", 4 * PAGE);
                SharedLongArray progress = node.dsm().longArray("progress", 1);
                for (int round = 0; round < 50; round++) {
                    locked(node.dsm().lock("own" + node.rank(), consistency), () -> {
                        for (int i = node.rank(); i < 4 * PAGE; i += 4) accounts.set(i, accounts.get(i) + 1);
                    });
                    locked(node.dsm().lock("common", consistency), () -> progress.set(0, progress.get(0) + 1));
                    node.sleep(SimCluster.MS);
                }
                node.dsm().barrier();
                assertThat(List.of(accounts.get(5), progress.get(0))).containsExactly(50L, 200L);
                costs.add(node.dsm().stats());
            });
            faults[consistency.ordinal()] = total(Stats::remoteFaults);
        }
        System.out.printf("faults: lazy release %d, scope %d%n", faults[0], faults[1]);
        assertThat(2 * faults[1]).isPositive().isLessThanOrEqualTo(faults[0]);
    }

    private double bytesWithAndWithout(int nodes, Adaptation adaptation, SimCluster.Program program) {
        long[] bytes = new long[2];
        for (int off = 0; off < 2; off++) {
            Adaptation[] disabled = off == 1 ? new Adaptation[] {adaptation} : new Adaptation[0];
            costs.clear();
            SimCluster.of(nodes)
                    .settings(settings -> settings.disable(disabled))
                    .run(node -> {
                        program.run(node);
                        node.dsm().barrier();
                        costs.add(node.dsm().stats());
                    });
            bytes[off] = total(Stats::bytes);
        }
        return bytes[0] / (double) bytes[1];
    }

    /** Adds the first element of each page, this many times. */
    private static long sum(SharedLongArray array, int times) {
        long sum = 0;
        for (long i = 0; i < times * array.length(); i += PAGE) sum += array.get(i % array.length());
        return sum;
    }

    private long total(ToLongFunction<Stats> counter) {
        return costs.stream().mapToLong(counter).sum();
    }
}
