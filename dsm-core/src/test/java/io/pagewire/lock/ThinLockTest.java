package io.pagewire.lock;

import static io.pagewire.sim.SimNode.locked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.Dsm;
import io.pagewire.DsmException;
import io.pagewire.LocalCluster;
import io.pagewire.SharedAtomicLong;
import io.pagewire.SharedLongArray;
import io.pagewire.net.sim.Faults;
import io.pagewire.sim.SimCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;

/** Locks that have been retaken so often that their threads pass the protocol by. */
class ThinLockTest {
    private static final int RETAKES = 100;

    private static Lock retaken(Dsm dsm) {
        Lock lock = dsm.lock("thin");
        for (int i = 0; i < RETAKES; i++) locked(lock, () -> {});
        return lock;
    }

    @Test
    void anotherNodeWaitsForTheHolderAndSeesItsWrites() {
        SimCluster.of(2).run(node -> {
            SharedLongArray data = node.dsm().longArray("data", 1);
            node.on(
                    0,
                    () -> locked(retaken(node.dsm()), () -> {
                        node.at(200);
                        data.set(0, 7);
                    }));
            node.on(1, () -> {
                node.at(100);
                Lock lock = node.dsm().lock("thin");
                assertThat(lock.tryLock()).isFalse();
                locked(lock, () -> assertThat(data.get(0)).isEqualTo(7));
            });
            node.dsm().barrier();
        });
    }

    @Test
    void onlyTheHolderMayReenterOrUnlock() {
        SimCluster.of(1).run(node -> {
            Lock lock = retaken(node.dsm());
            assertThatThrownBy(lock::unlock).isInstanceOf(IllegalMonitorStateException.class);
            locked(lock, () -> {});
            lock.lock();
            node.fork(() -> assertThatThrownBy(lock::unlock).isInstanceOf(IllegalMonitorStateException.class))
                    .run();
            lock.unlock();
            locked(lock, () -> {
                locked(lock, () -> {});
                node.fork(() -> assertThat(lock.tryLock()).isFalse()).run();
            });
        });
    }

    @Test
    void aClosedNodeRefusesIt() {
        SimCluster.of(1).run(node -> {
            Lock lock = retaken(node.dsm());
            node.dsm().close();
            assertThatThrownBy(lock::lock).isInstanceOf(IllegalStateException.class);
        });
    }

    @Test
    void aFailedJobRefusesIt() {
        assertThat(SimCluster.of(1).runToFailures(node -> {
                    Lock lock = retaken(node.dsm());
                    node.dsm().abort(new IllegalStateException("stop"));
                    assertThatThrownBy(lock::lock).isInstanceOf(DsmException.class);
                }))
                .singleElement()
                .satisfies(failure -> assertThat(failure).hasMessageContaining("stop"));
    }

    @Test
    void aThreadThatWaitsForAnAtomicIsWokenByALocalChange() {
        SimCluster.of(1).run(node -> {
            SharedAtomicLong flag = node.dsm().atomicLong("flag");
            Runnable waiter = node.fork(() -> assertThat(flag.awaitChange(0)).isEqualTo(1));
            node.at(100);
            for (int i = 0; i < RETAKES; i++) flag.getAndAdd(0);
            flag.set(1);
            waiter.run();
        });
    }

    @Test
    void aTicketIsNeverDrawnTwiceAlthoughItsNodeClosesDuringTheDraw() {
        for (long seed = 1; seed <= 40; seed++) {
            List<Long> drawn = new ArrayList<>();
            new SimCluster(seed, 2, Faults.NONE).run(node -> {
                SharedAtomicLong tickets = node.dsm().atomicLong("tickets");
                node.on(0, () -> {
                    Runnable drawer = node.fork(() -> assertThatThrownBy(() -> {
                                for (int i = 0; i < 1_000_000; i++) drawn.add(tickets.getAndIncrement());
                            })
                            .isInstanceOf(IllegalStateException.class));
                    node.sleep(SimCluster.MS);
                    node.dsm().close();
                    drawer.run();
                });
                node.on(1, () -> {
                    node.sleep(SimCluster.MS);
                    for (int i = 0; i < 10; i++) drawn.add(tickets.getAndIncrement());
                });
            });
            assertThat(drawn).as("seed %d", seed).hasSizeGreaterThan(10).doesNotHaveDuplicates();
        }
    }

    @Test
    void realThreadsOnTwoNodesLoseNoUpdate() {
        int threads = 3;
        int steps = 20_000;
        LocalCluster.run(2, dsm -> {
            Lock lock = dsm.lock("count");
            SharedLongArray counts = dsm.longArray("counts", 1024);
            SharedAtomicLong atomic = dsm.atomicLong("count");
            dsm.parallel(threads, worker -> {
                for (int i = 0; i < steps; i++) {
                    locked(lock, () -> counts.set(0, counts.get(0) + 1));
                    counts.getAndAdd(1000, 1);
                    atomic.incrementAndGet();
                }
            });
            dsm.barrier();
            assertThat(new long[] {counts.get(0), counts.get(1000), atomic.get()})
                    .containsOnly(2L * threads * steps);
        });
    }
}
