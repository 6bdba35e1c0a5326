package io.pagewire;

import static io.pagewire.sim.SimNode.locked;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Memory at full size and on real sockets, as the collector and the system count it. */
@Timeout(300)
class FootprintTest {
    private static final long MIB = 1 << 20;
    private static final Path STATUS = Path.of("/proc/self/status");

    @Test
    void fourNodesOf256MibEachFillAndReadAnArrayOf768() throws IOException {
        assumeTrue(Files.exists(STATUS), "needs Linux's count of resident memory");
        long length = 768 * MIB / Long.BYTES;
        int stretch = 1 << 17;
        long before = residentBesideHeap();
        AtomicLong most = new AtomicLong();
        LocalCluster.run(DsmConfig.builder().memoryBytes(256 * MIB), 4, dsm -> {
            SharedLongArray array = dsm.longArray("big", length);
            for (long i = dsm.rank() * (length / 4); i < (dsm.rank() + 1) * (length / 4); i++) array.set(i, i);
            dsm.barrier();
            long wrong = 0;
            for (long from = 0; from < length; from += stretch) {
                try (LongSpan span = array.read(from, dsm.rank() % 2 == 0 ? stretch : 0)) {
                    for (int i = 0; i < stretch; i++) {
                        wrong |= (span.length() > 0 ? span.get(i) : array.get(from + i)) - from - i;
                    }
                }
                assertThat(dsm.stats().residentBytes()).isLessThanOrEqualTo(256 * MIB);
            }
            assertThat(wrong).isZero();
            dsm.barrier();
            most.accumulateAndGet(residentBesideHeap(), Math::max);
            dsm.barrier();
            array.free();
        });
        System.out.printf("resident memory grew by %d MiB%n", (most.get() - before) / MIB);
        // Were evicted pages not given back, it would be four times 768.
        assertThat(most.get() - before).isLessThan((4 * 256 + 128) * MIB);
    }

    @Test
    void tenMillionLockOperationsWithNoBarrierAndAnIdleNodeLeaveMemoryFlat() {
        long[] heap = new long[2];
        LocalCluster.run(3, dsm -> {
            SharedLongArray count = dsm.longArray("count", 1, Placement.node(2));
            SharedLongArray turn = dsm.longArray("turn", 1);
            Lock lock = dsm.lock("l");
            Runnable step = () -> count.set(0, count.get(0) + 1);
            for (int i = 0; i < 5_000_000 && dsm.rank() < 2; i += 50) {
                for (int again = 0; again < 49; again++) locked(lock, step::run);
                // The nodes take turns, so that the lock really changes hands, 200,000 times.
                locked(lock, () -> {
                    while (turn.get(0) != dsm.rank()) lock.newCondition().await();
                    step.run();
                    turn.set(0, 1 - dsm.rank());
                    lock.newCondition().signal();
                });
                if (dsm.rank() == 0 && (i == 1_000_000 || i == 4_999_950)) heap[i / 4_000_000] = heapInUse();
            }
            dsm.barrier();
            assertThat(count.get(0)).isEqualTo(10_000_000);
            assertThat(dsm.stats().residentBytes()).isLessThanOrEqualTo(4 * 4096);
        });
        System.out.printf("heap after 2 and 10 million operations: %d and %d KiB%n", heap[0] >> 10, heap[1] >> 10);
        assertThat(heap[1] - heap[0]).isLessThan(2 * MIB);
    }

    @Test
    void aLockForEachOfAMillionCustomersCostsOnlyWhileItIsUsed() {
        long[] heap = new long[2];
        LocalCluster.run(2, dsm -> {
            SharedIntArray visits = dsm.intArray("visits", 1_000_000);
            for (int stage = 0; stage < 2; stage++) {
                for (int customer = stage * 200_000 + dsm.rank();
                        customer < (stage == 0 ? 200_000 : 1_000_000);
                        customer += 2) {
                    int at = customer;
                    locked(dsm.lock("customer " + customer), () -> visits.set(at, visits.get(at) + 1));
                }
                dsm.barrier();
                if (dsm.rank() == 0) heap[stage] = heapInUse();
                dsm.barrier();
            }
            for (int customer = 0; customer < 1_000_000; customer++) {
                assertThat(visits.get(customer)).isOne();
            }
        });
        System.out.printf("heap after 200,000 and a million locks: %d and %d KiB%n", heap[0] >> 10, heap[1] >> 10);
        assertThat(heap[1] - heap[0]).isLessThan(4 * MIB);
    }

    private static long heapInUse() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static long residentBesideHeap() throws IOException {
        System.gc();
        String line = Files.readAllLines(STATUS).stream()
                .filter(each -> each.startsWith("VmRSS"))
                .findFirst()
                .orElseThrow();
        return 1024 * Long.parseLong(line.replaceAll("\\D", ""))
                - ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted();
    }
}
