package io.pagewire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.sim.SimCluster;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class DsmThreadTest {
    private static void countOnTwoThreads(Dsm dsm) throws InterruptedException {
        SharedAtomicLong count = dsm.atomicLong("count");
        DsmThread thread = dsm.startThread("counter", count::incrementAndGet);
        count.incrementAndGet();
        long startNs = dsm.nanoTime();
        dsm.sleep(Duration.ofMillis(5));
        assertThat(dsm.nanoTime() - startNs).isGreaterThanOrEqualTo(5 * SimCluster.MS);
        thread.join();
        assertThat(thread.isAlive()).isFalse();
        dsm.barrier();
        assertThat(count.get()).isEqualTo(2L * dsm.size());
    }

    @Test
    void threadsAndTheClockWorkOnRealAndSimulatedNodes() {
        LocalCluster.run(2, DsmThreadTest::countOnTwoThreads);
        SimCluster.of(3).run(node -> countOnTwoThreads(node.dsm()));
    }

    @Test
    void anExceptionInAThreadEndsJoinsAndSleepsOnEveryNode() {
        List<DsmException> failures = SimCluster.of(2).runToFailures(node -> {
            Dsm dsm = node.dsm();
            Runnable failing = () -> {
                throw new ArithmeticException("boom");
            };
            assertThatThrownBy(() -> {
                        if (dsm.rank() == 0) dsm.startThread("failing", failing).join();
                        else dsm.sleep(Duration.ofDays(1));
                    })
                    .isInstanceOf(DsmException.class)
                    .hasMessageContaining("boom");
        });
        assertThat(failures).extracting(DsmException::rank).containsExactly(0, 0);
    }
}
