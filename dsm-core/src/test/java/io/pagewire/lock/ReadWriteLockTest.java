package io.pagewire.lock;

import static io.pagewire.sim.SimNode.locked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.SharedLongArray;
import io.pagewire.sim.SimCluster;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import org.junit.jupiter.api.Test;

class ReadWriteLockTest {
    @Test
    void readersShareAndRetakeTheLockWithoutAMessage() {
        SimCluster.of(4).run(node -> {
            ReadWriteLock lock = node.dsm().readWriteLock("l");
            assertThat(lock.readLock().tryLock()).isTrue();
            node.dsm().barrier();
            lock.readLock().unlock();
            node.at(100);
            assertThat(node.cost(() -> locked(lock.readLock(), () -> {})).messages())
                    .isZero();
            node.at(200);
        });
    }

    @Test
    void aWriterThatGaveUpDoesNotKeepReadersOut() {
        SimCluster.of(3).run(node -> {
            ReadWriteLock lock = node.dsm().readWriteLock("l");
            node.step(0, lock.readLock()::lock);
            node.step(1, () -> assertThat(lock.writeLock().tryLock()).isFalse());
            node.step(
                    1,
                    () -> assertThat(lock.writeLock().tryLock(20, TimeUnit.MILLISECONDS))
                            .isFalse());
            node.step(2, () -> assertThat(lock.readLock().tryLock()).isTrue());
            if (node.rank() != 1) lock.readLock().unlock();
            node.dsm().barrier();
            node.step(1, () -> assertThat(lock.writeLock().tryLock()).isTrue());
            node.step(2, () -> assertThat(lock.readLock().tryLock()).isFalse());
        });
    }

    @Test
    void overlappingReadersDoNotStarveAWriter() {
        SimCluster.of(3).run(node -> {
            ReadWriteLock lock = node.dsm().readWriteLock("l");
            SharedLongArray stop = node.dsm().longArray("stop", 1);
            node.on(0, () -> node.at(100));
            node.on(0, () -> locked(lock.writeLock(), () -> stop.set(0, 1)));
            Runnable reader = () -> {
                for (long[] seen = {0}; seen[0] == 0; ) {
                    locked(lock.readLock(), () -> {
                        node.sleep(3 * SimCluster.MS);
                        seen[0] = stop.get(0);
                    });
                }
            };
            Runnable second = node.fork(reader::run);
            node.sleep(SimCluster.MS);
            reader.run();
            second.run();
            assertThat(node.host().nanoTime()).isLessThan(150 * SimCluster.MS);
        });
    }

    @Test
    void aWriterCanStepDownToAReader() {
        SimCluster.of(2).run(node -> {
            ReadWriteLock lock = node.dsm().readWriteLock("l");
            node.step(0, () -> locked(lock.writeLock(), lock.readLock()::lock));
            assertThat(lock.writeLock().tryLock()).isFalse();
            node.dsm().barrier();
            assertThat(lock.readLock().tryLock()).isTrue();
            assertThatThrownBy(lock.readLock()::newCondition).isInstanceOf(UnsupportedOperationException.class);
        });
    }

    @Test
    void aWriterFailsIfAReaderHasLeftWithTheLock() {
        SimCluster.of(2).run(node -> {
            ReadWriteLock lock = node.dsm().readWriteLock("l");
            node.step(1, lock.readLock()::lock);
            node.on(
                    0,
                    () -> assertThatThrownBy(lock.writeLock()::lock)
                            .hasMessageStartingWith("rank 1 has left while holding"));
        });
    }
}
