package io.pagewire.coherence;

import static io.pagewire.sim.SimCluster.nameManagedBy;
import static io.pagewire.sim.SimNode.locked;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Adaptation;
import io.pagewire.LongSpan;
import io.pagewire.Placement;
import io.pagewire.SharedLongArray;
import io.pagewire.Span;
import io.pagewire.model.AnyArray;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Simulation;
import io.pagewire.node.Tuning;
import io.pagewire.sim.SimCluster;
import io.pagewire.sim.SimNode;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The known ways in which such a protocol gives wrong memory, each told as a story with one chosen delay. */
class WrongMemoryTest {
    private static final int X = 0;
    private static final int Y = 1;
    private static final int Z = 2;
    private static final int PAGE = 512;

    private SimCluster cluster;
    private Simulation network;

    @ParameterizedTest
    @EnumSource(AnyArray.Type.class)
    void writersOfNeighbouringElementsDoNotOverwriteEachOther(AnyArray.Type type) {
        cluster(3).run(node -> {
            AnyArray array = AnyArray.open(node.dsm(), type, "a", 99);
            for (int round = 1; round <= 3; round++) {
                for (int i = node.rank(); i < 99; i += 3) array.set(i, round + i);
                node.dsm().barrier();
                for (int i = 0; i < 99; i++) assertThat(array.get(i)).isEqualTo(round + i);
                node.dsm().barrier();
            }
        });
    }

    @Test
    void aDelayedDiffIsNotAppliedAfterOneThatFollowsIt() {
        // The second writer gets x from the grant, and the first one's large diff keeps x from being carried.
        adaptiveCluster(3).run(node -> {
            SharedLongArray a = homedAtRankZero(node);
            SharedLongArray large = node.dsm().longArray("large", PAGE, Placement.node(0));
            Lock lock = lockOf(node, 1);
            a.get(X);
            node.at(100);
            node.on(1, () -> network.hold(1, 0));
            node.on(1, () -> locked(lock, () -> a.set(X, 1)));
            node.on(1, () -> large.fill(1));
            node.at(200);
            node.on(2, () -> locked(lock, () -> a.fill(a.get(X) + 1)));
            node.on(0, () -> releaseAt(node, 400, 1, 0));
            node.on(1, () -> node.at(300));
            node.on(1, () -> locked(lock, () -> {}));
            node.dsm().barrier();
            assertThat(a.get(X)).isEqualTo(2);
        });
    }

    @Test
    void aParkedMessageLeavesRoomForTheDiffThatItWaitsFor() {
        cluster = new SimCluster(1, 3, Faults.NONE.maxDatagramBytes(1200).receiveBufferBytes(16_384));
        network = cluster.network();
        cluster.run(node -> {
            SharedLongArray a = homedAtRankZero(node);
            SharedLongArray big = node.dsm().longArray("big", 100 * PAGE);
            node.step(0, () -> big.fill(1));
            node.step(2, () -> big.fill(2));
            Lock lock = lockOf(node, 1);
            a.get(X);
            node.at(500);
            node.on(1, () -> network.hold(1, 0));
            node.on(1, () -> locked(lock, () -> a.set(X, 1)));
            node.at(600);
            node.on(2, () -> locked(lock, () -> big.fill(3)));
            node.on(0, () -> releaseAt(node, 1500, 1, 0));
            node.dsm().barrier();
            assertThat(a.get(X)).isEqualTo(1);
            assertThat(big.get(100 * PAGE - 1)).isEqualTo(3);
        });
    }

    @Test
    void aHomeDoesNotReadItsOwnPageBeforeTheDiffThatTheLockOutran() {
        cluster(3).run(node -> {
            SharedLongArray a = homedAtRankZero(node);
            Lock lock = lockOf(node, 2);
            a.get(X);
            node.at(100);
            node.on(1, () -> network.hold(1, 0));
            node.on(1, () -> locked(lock, () -> a.set(X, 1)));
            node.at(200);
            node.on(2, () -> locked(lock, () -> {}));
            node.at(300);
            node.on(0, () -> locked(lock, () -> assertThat(a.get(X)).isEqualTo(1)));
            node.on(2, () -> releaseAt(node, 400, 1, 0));
            node.dsm().barrier();
        });
    }

    @Test
    void aFetchedCopyDoesNotUndoADiffThatWasSentMeanwhile() {
        cluster(3).run(node -> {
            SharedLongArray a = homedAtRankZero(node);
            Lock inbound = lockOf(node, 2);
            Lock outbound = lockOf(node, 1);
            node.on(2, () -> {
                a.get(Y);
                node.at(100);
                locked(inbound, () -> a.set(Y, 5));
                node.at(300);
                locked(outbound, () -> {});
                releaseAt(node, 400, 0, 1);
            });
            node.on(1, () -> {
                a.set(X, 1);
                node.at(200);
                network.hold(0, 1);
                locked(inbound, () -> assertThat(a.get(Y)).isEqualTo(5));
                assertThat(a.get(X)).isEqualTo(1);
            });
            node.dsm().barrier();
            assertThat(a.get(X)).isEqualTo(1);
        });
    }

    @Test
    void aFetchedCopyKeepsWritesThatHaveNotBeenDiffed() {
        cluster(3).run(node -> {
            SharedLongArray a = homedAtRankZero(node);
            Lock lock = lockOf(node, 2);
            node.on(1, () -> a.set(X, 1));
            node.on(2, () -> locked(lock, () -> a.set(Y, 5)));
            node.at(100);
            node.on(1, () -> locked(lock, () -> assertThat(a.get(Y) + a.get(X)).isEqualTo(6)));
            node.dsm().barrier();
            assertThat(a.get(X)).isEqualTo(1);
        });
    }

    @Test
    void aCopyThatANoticeOvertookIsNotTakenForCurrent() {
        cluster(3).run(node -> {
            SharedLongArray a = homedAtRankZero(node);
            Lock lock = lockOf(node, 2);
            node.on(2, () -> a.get(Y));
            node.at(100);
            node.on(1, () -> {
                network.hold(0, 1);
                Runnable reader = node.fork(() -> a.get(Z));
                node.at(300);
                locked(lock, () -> assertThat(a.get(Y)).isEqualTo(5));
                reader.run();
            });
            node.on(2, () -> {
                node.at(200);
                locked(lock, () -> a.set(Y, 5));
                releaseAt(node, 400, 0, 1);
            });
            node.dsm().barrier();
        });
    }

    @Test
    void aValueThatTheHomeSetAndRestoredDoesNotStayWithAReader() {
        adaptiveCluster(3).run(node -> {
            SharedLongArray a = homedAtRankZero(node);
            for (int round = 1; round <= 3; round++) {
                int value = round;
                node.step(0, () -> a.fill(Y, PAGE - Y, value));
                node.step(1, () -> a.get(Z));
            }
            node.on(0, () -> a.set(X, 1));
            node.at(100);
            node.on(2, () -> a.get(Z));
            node.at(200);
            node.on(0, () -> a.set(X, 0));
            node.step(0, () -> a.set(Y, 9));
            assertThat(new long[] {a.get(X), a.get(Y)}).containsExactly(0, 9);
        });
    }

    @Test
    void aWriteSpanCountsAtEveryReleaseUntilTheFirstAfterItCloses() {
        cluster(2).run(node -> {
            SharedLongArray a = homedAtRankZero(node);
            for (int writer = 0; writer < 2; writer++) {
                LongSpan span = a.write(0, node.rank() == writer ? PAGE : 0);
                for (int round = 1; round <= 3; round++) {
                    long value = 10L * writer + round;
                    node.on(writer, () -> span.set(X, value));
                    if (round == 3) span.close();
                    node.dsm().barrier();
                    assertThat(a.get(X)).isEqualTo(value);
                    node.dsm().barrier();
                }
            }
        });
    }

    @Test
    void anAcquireWaitsForTheRefreshThatAnotherThreadsAcquireBegan() {
        cluster(3).run(node -> {
            SharedLongArray a = homedAtRankZero(node);
            Lock first = lockOf(node, 2);
            Lock second = node.dsm().lock(nameManagedBy(2, 3, "second"));
            try (LongSpan span = a.read(0, PAGE)) {
                node.at(100);
                node.on(2, () -> {
                    network.hold(0, 1);
                    locked(first, () -> locked(second, () -> a.fill(7)));
                    releaseAt(node, 400, 0, 1);
                });
                node.at(200);
                node.on(1, () -> {
                    Runnable other = node.fork(() -> locked(first, () -> {}));
                    node.at(300);
                    locked(second, () -> assertThat(span.get(X)).isEqualTo(7));
                    other.run();
                });
            }
            node.dsm().barrier();
        });
    }

    @Test
    void noticesForAnUnopenedArrayAreKeptAndPassedOn() {
        cluster(3).run(node -> {
            Lock first = lockOf(node, 0);
            Lock second = lockOf(node, 1);
            node.on(0, () -> locked(first, () -> node.dsm().longArray("late", 9).set(X, 3)));
            node.at(100);
            node.on(1, () -> locked(first, () -> locked(second, () -> {})));
            node.at(200);
            node.on(2, () -> locked(second, () -> {}));
            assertThat(node.dsm().longArray("late", 9).get(X)).isEqualTo(3);
        });
    }

    @Test
    void aNodeBehindTheFloorCatchesUpAndKeepsItsOwnWrites() {
        cluster(3)
                .tuning(new Tuning(new Limits(2, 512, 1 << 20, 0, 0, 100, 50_000_000, false), 100, () -> 0))
                .run(node -> {
                    SharedLongArray a = homedAtRankZero(node);
                    SharedLongArray early = node.dsm().longArray("early", 1);
                    Lock lock = lockOf(node, 0);
                    node.on(2, () -> a.set(Y, 9 + early.get(0)));
                    node.at(100);
                    node.on(0, () -> locked(lock, () -> early.set(0, 4)));
                    for (int round = 0; round < 20; round++) {
                        node.at(110 + round);
                        node.on(round % 2, () -> locked(lock, () -> a.set(X, a.get(X) + 1)));
                    }
                    node.at(200);
                    node.on(
                            2,
                            () -> locked(
                                    lock,
                                    () -> assertThat(new long[] {a.get(X), a.get(Y), early.get(0)})
                                            .containsExactly(20, 9, 4)));
                    node.dsm().barrier();
                    assertThat(a.get(Y)).isEqualTo(9);
                });
    }

    @Test
    void aHomeServesAnArrayThatItNeverOpened() {
        cluster(3).run(node -> {
            node.step(
                    0,
                    () -> node.dsm()
                            .longArray("placed", PAGE, Placement.node(2))
                            .fill(6));
            node.on(1, () -> assertThat(node.dsm().longArray("placed").get(X)).isEqualTo(6));
            node.dsm().barrier();
            node.on(2, () -> assertThat(node.dsm().stats().residentBytes()).isEqualTo(4096));
        });
    }

    @Test
    void anInlineDiffDoesNotUndoALaterWriteThatCameWithAFetchedCopy() {
        adaptiveCluster(3).run(node -> {
            SharedLongArray a = homedAtRankZero(node);
            Lock ofY = lockOf(node, 0);
            Lock ofX = lockOf(node, 1);
            node.step(1, () -> a.get(X));
            node.on(1, () -> locked(ofX, () -> a.set(X, 1)));
            node.on(0, () -> locked(ofY, () -> a.set(Y, 1)));
            node.at(100);
            node.on(2, () -> locked(ofY, () -> {}));
            node.at(200);
            // No other copy counts as valid now, so this write gets no notice.
            node.on(0, () -> locked(ofX, () -> a.set(X, 2)));
            node.at(300);
            node.on(2, () -> a.get(Y));
            node.at(400);
            node.dsm().barrier();
            assertThat(a.get(X)).isEqualTo(2);
        });
    }

    /** A release that waits for the network handles other messages meanwhile, and its later diffs may follow those. */
    @Test
    void aReleaseThatWasSuspendedNamesWhatItLearntMeanwhile() {
        cluster = SimCluster.of(4)
                .tuning(new Tuning(new Limits(100, 512, 1000, 0, 512, 1000, 50_000_000, false), 100, () -> 0));
        network = cluster.network();
        cluster.run(node -> {
            SharedLongArray first = node.dsm().longArray("first", 20 * PAGE);
            SharedLongArray a = homedAtRankZero(node);
            node.step(0, () -> first.fill(1));
            Lock outbound = lockOf(node, 1);
            Lock inbound = lockOf(node, 2);
            node.on(2, () -> locked(inbound, () -> a.set(X, 1)));
            node.on(1, () -> {
                first.fill(2);
                a.set(Y, 1);
                node.at(100);
                network.hold(1, 0);
                node.at(300);
                locked(inbound, () -> a.fill(0, 200, 2));
                releaseAt(node, 400, 1, 0);
            });
            node.on(3, () -> node.at(200));
            node.on(3, () -> locked(outbound, () -> {}));
            node.at(500);
            node.dsm().barrier();
            assertThat(a.get(X)).isEqualTo(2);
        });
    }

    @Test
    void aWriteSpanOverFreshPagesClaimsOnlyThoseItWrites() {
        cluster(2).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 2 * PAGE);
            node.at(100 + 100L * node.rank());
            try (Span all = a.write(0, 2 * PAGE)) {
                a.set(node.rank() * PAGE, 1);
                node.dsm().barrier();
            }
            assertThat(node.dsm().stats().diffsSent()).isZero();
        });
    }

    /** Small diffs would travel inside the grants and hide most of these races, so that is off. */
    private SimCluster cluster(int nodes) {
        return adaptiveCluster(nodes).settings(settings -> settings.disable(Adaptation.INLINE));
    }

    private SimCluster adaptiveCluster(int nodes) {
        cluster = SimCluster.of(nodes);
        network = cluster.network();
        return cluster;
    }

    private static SharedLongArray homedAtRankZero(SimNode node) {
        SharedLongArray array = node.dsm().longArray("a", PAGE);
        node.step(0, () -> array.set(PAGE - 1, 1));
        return array;
    }

    private static Lock lockOf(SimNode node, int manager) {
        return node.dsm().lock(nameManagedBy(manager, node.dsm().size(), "lock"));
    }

    private void releaseAt(SimNode node, long ms, int from, int to) {
        node.at(ms);
        network.release(from, to);
    }
}
