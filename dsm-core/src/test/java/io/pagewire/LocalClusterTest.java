package io.pagewire;

import static io.pagewire.sim.SimNode.locked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runtime on real sockets and threads. */
@Timeout(120)
class LocalClusterTest {
    @ParameterizedTest
    @CsvSource({"1,AUTO", "2,AUTO", "3,AUTO", "8,AUTO", "65,AUTO", "1,NIO", "2,NIO", "3,NIO", "8,NIO", "65,NIO"})
    void resultsAreTheSameOnAnyNumberOfNodes(int nodes, DsmConfig.Io io) {
        int length = 5000;
        long[] expected = new long[length];
        for (int step = 0; step < 6; step++) {
            long[] before = expected.clone();
            for (int i = 0; i < length; i++) expected[i] = before[(i * 7 + 1) % length] * 31 + i;
        }
        LocalCluster.run(DsmConfig.builder().io(io), nodes, dsm -> {
            SharedLongArray[] grids = {dsm.longArray("even", length), dsm.longArray("odd", length)};
            SharedLongArray cells = dsm.longArray("cells", 1);
            dsm.parallel(2, worker -> {
                Range share = worker.share(0, length);
                for (int step = 0; step < 6; step++) {
                    for (long i = share.from(); i < share.to(); i++) {
                        grids[1 - step % 2].set(i, grids[step % 2].get((i * 7 + 1) % length) * 31 + i);
                    }
                    worker.barrier();
                }
                locked(dsm.lock("cells"), () -> cells.set(0, cells.get(0) + share.length()));
            });
            long[] result = new long[length];
            grids[0].get(0, result, 0, length);
            assertThat(result).isEqualTo(expected);
            assertThat(cells.get(0)).isEqualTo(length);
        });
    }

    /** Some threads keep closing intervals while others store to the same pages, so every such race is met often. */
    @Test
    void noStoreIsLostOrTornWhileOtherThreadsRelease() {
        int rounds = 3000;
        LocalCluster.run(2, dsm -> {
            SharedLongArray counts = dsm.longArray("counts", 16);
            dsm.parallel(3, worker -> {
                Lock lock = dsm.lock("lock" + worker.index() % 3);
                long step = (1L << 32) + 1;
                for (int round = 0; round < rounds; round++) {
                    for (int i = 0; i < 50; i++) counts.set(worker.index(), counts.get(worker.index()) + step);
                    long racy = counts.get((worker.index() + 3) % 6);
                    assertThat((int) racy).isEqualTo((int) (racy >>> 32));
                    locked(lock, () -> counts.set(8 + worker.index() % 3, counts.get(8 + worker.index() % 3) + 1));
                }
            });
            for (int i = 0; i < 6; i++) assertThat((int) counts.get(i)).isEqualTo(50 * rounds);
            for (int i = 8; i < 11; i++) assertThat(counts.get(i)).isEqualTo(2 * rounds);
        });
    }

    @Test
    void whatAParallelStreamWroteIsPublishedByItsCallersBarrier() {
        LocalCluster.run(3, dsm -> {
            SharedIntArray squares = dsm.intArray("squares", 30_000);
            IntStream.range(0, 10_000).parallel().map(i -> 3 * i + dsm.rank()).forEach(i -> squares.set(i, i * i));
            dsm.barrier();
            assertThat(IntStream.range(0, 30_000).parallel().allMatch(i -> squares.get(i) == i * i))
                    .isTrue();
        });
    }

    @Test
    void aBulkOfDiffsAndPagesLargerThanEveryWindowArrives() {
        int length = 6 << 20;
        LocalCluster.run(2, dsm -> {
            SharedLongArray array = dsm.longArray("bulk", length);
            for (int writer = 0; writer < 2; writer++) {
                for (int i = 0; i < length && dsm.rank() == writer; i++) array.set(i, i + 1L + writer);
                dsm.barrier();
                long sum = 0;
                try (LongSpan all = array.read(0, length)) {
                    for (int i = 0; i < length; i++) sum += all.get(i) - i;
                }
                assertThat(dsm.allReduce(sum, Reduction.MIN)).isEqualTo((1L + writer) * length);
            }
        });
    }

    @Test
    void theFirstFailureIsRethrownAndNotTheOthersComplaints() {
        IllegalStateException cause = new IllegalStateException("rank 2 broke");
        assertThatThrownBy(() -> LocalCluster.run(4, dsm -> {
                    if (dsm.rank() != 2) dsm.barrier();
                    dsm.close();
                    Thread.sleep(600);
                    throw cause;
                }))
                .isSameAs(cause);
    }

    @Test
    void aWorkersOwnFailureIsRethrownAlthoughOtherNodesReportFirst() {
        AssertionError cause = new AssertionError("worker 3 broke");
        assertThatThrownBy(() -> LocalCluster.run(
                        2,
                        dsm -> dsm.parallel(2, worker -> {
                            if (worker.index() == 3) throw cause;
                            if (worker.index() == 2) LockSupport.parkNanos(500_000_000);
                        })))
                .isSameAs(cause);
    }

    @Test
    void aCheckedFailureIsWrappedAndANodeBlockedElsewhereDoesNotHangTheRun() {
        assertThatThrownBy(() -> LocalCluster.run(2, dsm -> {
                    if (dsm.rank() == 1) throw new IOException("no such file");
                    new CountDownLatch(1).await();
                }))
                .isInstanceOf(DsmException.class)
                .hasMessageStartingWith("rank 1 failed")
                .hasCauseInstanceOf(IOException.class);
    }

    @Test
    void anAbortThatEveryNodeSwallowsStillFailsTheRun() {
        assertThatThrownBy(() -> LocalCluster.run(2, dsm -> {
                    if (dsm.rank() == 1) dsm.abort(new ArithmeticException("no inverse"));
                }))
                .hasMessageContaining("no inverse");
    }
}
