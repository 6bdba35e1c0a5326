package io.pagewire.lock;

import static io.pagewire.sim.SimNode.locked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.Consistency;
import io.pagewire.SharedLongArray;
import io.pagewire.sim.SimCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LockTest {
    @Test
    void isReentrantAndOwnedByAThread() {
        SimCluster.of(2).run(node -> {
            Lock lock = node.dsm().lock("l");
            assertThatThrownBy(lock::unlock).isInstanceOf(IllegalMonitorStateException.class);
            lock.lock();
            node.dsm().lock("l").lock();
            lock.unlock();
            node.fork(() -> {
                        assertThat(lock.tryLock()).isFalse();
                        assertThatThrownBy(lock::unlock).isInstanceOf(IllegalMonitorStateException.class);
                    })
                    .run();
            lock.unlock();
            assertThatThrownBy(lock::unlock).isInstanceOf(IllegalMonitorStateException.class);
        });
    }

    @Test
    void tryLockSaysExactlyWhetherTheLockIsHeldAlsoPastNodesThatGaveUp() {
        SimCluster cluster = SimCluster.of(5);
        cluster.run(node -> {
            Lock lock = node.dsm().lock(SimCluster.nameManagedBy(0, 5, "l"));
            node.step(4, lock::lock);
            for (int rank : new int[] {1, 3, 2, 1, 2}) {
                node.step(rank, () -> assertThat(lock.tryLock()).isFalse());
            }
            node.step(
                    0, () -> assertThat(lock.tryLock(5, TimeUnit.MILLISECONDS)).isFalse());
            node.step(4, () -> {
                cluster.network().hold(4, 1);
                lock.unlock();
                node.fork(() -> {
                    node.at(300);
                    cluster.network().release(4, 1);
                });
            });
            node.step(2, () -> assertThat(lock.tryLock(0, TimeUnit.SECONDS)).isTrue());
            node.step(2, lock::unlock);
        });
    }

    @Test
    void anInterruptEndsOnlyAnInterruptibleWait() {
        SimCluster.of(2).run(node -> {
            Lock lock = node.dsm().lock("l");
            node.step(0, lock::lock);
            node.on(0, () -> {
                node.at(300);
                lock.unlock();
            });
            node.on(1, () -> {
                Thread waiter = Thread.currentThread();
                node.fork(() -> {
                    node.at(100);
                    waiter.interrupt();
                    node.at(200);
                    waiter.interrupt();
                });
                assertThatThrownBy(lock::lockInterruptibly).isInstanceOf(InterruptedException.class);
                locked(lock, () -> assertThat(Thread.interrupted()).isTrue());
            });
        });
    }

    @Test
    void aLockPassesLocallyOnlyAFewTimesWhileAnotherNodeWaits() {
        List<Integer> holders = new ArrayList<>();
        SimCluster.of(2).run(node -> {
            Lock lock = node.dsm().lock("l");
            Stream.generate(() -> node.fork(() -> {
                        for (int i = 0; i < 200; i++) {
                            locked(lock, () -> {
                                holders.add(node.rank());
                                node.sleep(SimCluster.MS);
                            });
                        }
                    }))
                    .limit(3)
                    .toList()
                    .forEach(Runnable::run);
        });
        int run = 0;
        int longestRun = 0;
        for (int i = 200; i < 900; i++) {
            run = holders.get(i).equals(holders.get(i - 1)) ? run + 1 : 1;
            longestRun = Math.max(longestRun, run);
        }
        assertThat(longestRun).isBetween(2, Locks.MAX_LOCAL_PASSES + 1);
    }

    @Test
    void aThreadThatKeepsRetakingALockDoesNotStarveALocalWaiter() {
        SimCluster.of(1).run(node -> {
            Lock lock = node.dsm().lock("l");
            boolean[] served = {false};
            lock.lock();
            node.fork(() -> locked(lock, () -> served[0] = true));
            int retakes = 0;
            for (; !served[0]; retakes++) {
                node.sleep(SimCluster.MS);
                lock.unlock();
                lock.lock();
            }
            lock.unlock();
            assertThat(retakes).isLessThanOrEqualTo(Locks.MAX_LOCAL_PASSES + 1);
        });
    }

    @Test
    void aWaitForALockThatLeftWithItsHolderFails() {
        SimCluster.of(3).run(node -> {
            Lock lock = node.dsm().lock("l");
            node.step(1, lock::lock);
            if (node.rank() == 1) return;
            assertThatThrownBy(lock::lock).hasMessage("rank 1 has left while holding the lock \"l\"");
            assertThat(lock.tryLock()).isFalse();
        });
    }

    @Test
    void aNodeThatLeftStillPassesOnItsLocksAndServesItsPages() {
        SimCluster.of(2).run(node -> {
            SharedLongArray a = node.dsm().longArray("a", 1);
            Lock lock = node.dsm().lock("l");
            node.on(1, () -> locked(lock, () -> a.set(0, 5)));
            node.on(0, () -> {
                node.at(60_000);
                locked(lock, () -> assertThat(a.get(0)).isEqualTo(5));
            });
        });
    }

    @Test
    void aBoundedBufferWorksOnOneCondition() {
        SimCluster.of(3).run(node -> {
            SharedLongArray slot = node.dsm().longArray("slot", 2);
            Lock lock = node.dsm().lock("l");
            Condition changed = lock.newCondition();
            boolean consumer = node.rank() == 0;
            for (int item = 1; item <= (consumer ? 40 : 20); item++) {
                lock.lock();
                lock.lock();
                while ((slot.get(0) == 0) == consumer) changed.await();
                if (consumer) slot.set(1, slot.get(1) + slot.get(0));
                slot.set(0, consumer ? 0 : item);
                changed.signalAll();
                lock.unlock();
                lock.unlock();
            }
            node.dsm().barrier();
            assertThat(slot.get(1)).isEqualTo(420);
        });
    }

    @Test
    void aSignalIsNotSpentOnAWaiterThatTimedOut() {
        SimCluster.of(3).run(node -> {
            Lock lock = node.dsm().lock("l");
            Condition condition = lock.newCondition();
            assertThatThrownBy(condition::signal).isInstanceOf(IllegalMonitorStateException.class);
            node.at(100 + 100L * node.rank());
            locked(lock, () -> {
                node.on(
                        0,
                        () -> assertThat(condition.await(150, TimeUnit.MILLISECONDS))
                                .isFalse());
                node.on(
                        1,
                        () -> assertThat(condition.awaitNanos(1000 * SimCluster.MS))
                                .isPositive());
                node.on(2, condition::signal);
            });
        });
    }

    @Test
    void anInterruptedWaiterHoldsTheLockAgainWhenItThrows() {
        SimCluster.of(1).run(node -> {
            Lock lock = node.dsm().lock("l");
            Thread waiter = Thread.currentThread();
            locked(lock, () -> {
                node.fork(() -> locked(lock, waiter::interrupt));
                assertThatThrownBy(lock.newCondition()::await).isInstanceOf(InterruptedException.class);
                node.fork(() -> assertThat(lock.tryLock()).isFalse()).run();
            });
        });
    }

    @Test
    void namedConditionsHaveQueuesOfTheirOwn() {
        SimCluster.of(3).run(node -> {
            Lock lock = node.dsm().lock("l");
            node.at(100L * node.rank());
            locked(lock, () -> {
                node.on(
                        0,
                        () -> assertThat(lock.newCondition().await(1, TimeUnit.SECONDS))
                                .isFalse());
                node.on(
                        1,
                        () -> assertThat(node.dsm().condition(lock, "").await(1, TimeUnit.SECONDS))
                                .isTrue());
                node.on(2, node.dsm().condition(lock, "")::signalAll);
            });
        });
    }

    @Test
    void aLockHasOneConsistencyEverywhere() {
        SimCluster.of(2).run(node -> {
            node.step(0, () -> locked(node.dsm().lock("l", Consistency.SCOPE), () -> {}));
            node.step(
                    1,
                    () -> assertThatThrownBy(node.dsm().lock("l")::lock)
                            .hasMessage("rank 1 took the lock \"l\" as LAZY_RELEASE, but it is in use as SCOPE"));
            locked(node.dsm().lock("l", Consistency.SCOPE), () -> {});
        });
    }

    @Test
    void aSignalIsNotSpentOnAWaiterWhoseNodeHasLeft() {
        SimCluster.of(3).run(node -> {
            Lock lock = node.dsm().lock("l");
            node.on(
                    0,
                    () -> node.fork(() -> assertThatThrownBy(() -> locked(lock, lock.newCondition()::await))
                            .isInstanceOf(IllegalStateException.class)));
            node.at(100 + 50L * node.rank());
            node.on(
                    1,
                    () -> locked(
                            lock,
                            () -> assertThat(lock.newCondition().await(1, TimeUnit.SECONDS))
                                    .isTrue()));
            node.on(2, () -> locked(lock, lock.newCondition()::signal));
        });
    }

    @Test
    void aWaiterOnAConditionFailsWhenTheLockLeavesWithItsHolder() {
        SimCluster.of(2).run(node -> {
            Lock lock = node.dsm().lock("l");
            node.on(
                    0,
                    () -> assertThatThrownBy(() -> locked(lock, lock.newCondition()::await))
                            .hasMessageStartingWith("rank 1 has left while holding"));
            node.on(1, () -> node.at(100));
            node.on(1, lock::lock);
        });
    }
}
