package io.pagewire;

import static io.pagewire.sim.SimNode.locked;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.sim.SimCluster;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the common operations cost, counted on a perfect simulated network. */
class MessageCountTest {
    @Test
    void retakingALockThatNobodyElseWantedSendsNothing() {
        SimCluster.of(3).run(node -> {
            SharedLongArray counts = node.dsm().longArray("counts", 3);
            Lock lock = node.dsm().lock(SimCluster.nameManagedBy((node.rank() + 1) % 3, 3, "lock"));
            locked(lock, () -> {});
            node.at(100);
            Stats cost = node.cost(() -> {
                for (int i = 0; i < 1000; i++) locked(lock, () -> counts.set(node.rank(), counts.get(node.rank()) + 1));
            });
            assertThat(cost.datagrams()).isZero();
            node.at(400);
        });
    }

    @Test
    void aBarrierOfTwoNodesIsOneDatagramEachWay() {
        SimCluster.of(2).run(node -> {
            node.dsm().barrier();
            Stats cost = node.cost(() -> {
                for (int i = 0; i < 100; i++) node.dsm().barrier();
            });
            assertThat(cost.messages()).isEqualTo(100);
            assertThat(cost.datagrams()).isEqualTo(100);
        });
    }

    @Test
    void aMissIsOneRoundTrip() {
        SimCluster.of(3).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 512);
            node.step(1, () -> a.set(0, 1));
            node.step(0, () -> a.set(1, 2));
            node.at(100);
            Stats cost = node.cost(() -> {
                node.at(101);
                node.on(2, () -> assertThat(a.get(0) + a.get(1)).isEqualTo(3));
                node.on(0, () -> node.at(102));
                node.on(1, () -> node.at(102));
            });
            assertThat(cost.datagrams()).isEqualTo(node.rank() == 0 ? 0 : 1);
            assertThat(cost.remoteFaults()).isEqualTo(node.rank() == 2 ? 1 : 0);
            node.at(200);
        });
    }

    @Test
    void eightThreadsMissingOnOnePageFetchItOnce() {
        SimCluster cluster = SimCluster.of(2);
        cluster.run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 512);
            node.step(0, () -> a.set(0, 1));
            node.on(1, () -> {
                cluster.network().hold(0, 1);
                Stats cost = node.cost(() -> {
                    List<Runnable> joins = Stream.generate(
                                    () -> node.fork(() -> assertThat(a.get(0)).isEqualTo(1)))
                            .limit(8)
                            .toList();
                    node.at(100);
                    cluster.network().release(0, 1);
                    joins.forEach(Runnable::run);
                });
                assertThat(List.of(cost.messages(), cost.pagesFetched(), cost.remoteFaults()))
                        .containsOnly(1L);
            });
        });
    }

    @Test
    void aSpansMissesGoOutTogether() {
        SimCluster.of(2).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 200 * 512);
            node.step(0, () -> {
                for (int page = 0; page < 200; page++) a.set(page * 512L, 1);
            });
            node.on(1, () -> {
                Stats cost = node.cost(() -> a.read(0, 200 * 512).close());
                assertThat(cost.remoteFaults()).isEqualTo(1);
                assertThat(cost.pagesFetched()).isEqualTo(200);
            });
        });
    }

    @Test
    void aPageThatNobodyWroteNeedsNoTransfer() {
        SimCluster.of(2).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 4096);
            node.dsm().barrier();
            assertThat(node.cost(() -> a.set(node.rank() * 512L, a.get(4000) + 1))
                            .messages())
                    .isZero();
            node.at(100);
        });
    }

    @Test
    void writesToPagesThatNobodyElseHoldsAddNothingToABarrier() {
        SimCluster.of(2).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 2 * 100 * 512);
            Runnable write = () -> {
                for (int page = 0; page < 100; page++) {
                    a.set((2L * page + node.rank()) * 512, node.host().nanoTime());
                }
            };
            write.run();
            for (int i = 0; i < 3; i++) node.dsm().barrier();
            long emptyBytes = node.cost(node.dsm()::barrier).bytes();
            write.run();
            assertThat(node.cost(node.dsm()::barrier).bytes()).isEqualTo(emptyBytes);
        });
    }
}
