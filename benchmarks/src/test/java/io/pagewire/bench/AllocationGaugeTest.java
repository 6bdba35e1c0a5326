package io.pagewire.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;

class AllocationGaugeTest {
    private static final int BYTES = 1 << 20;

    private volatile byte[] kept;

    @Test
    void countsAYoungerThreadsAllocation() throws Exception {
        AllocationGauge gauge = new AllocationGauge();
        ExecutorService service = Executors.newSingleThreadExecutor();
        try {
            service.submit(() -> {}).get();
            gauge.start();
            service.submit(() -> kept = new byte[BYTES]).get();
            assertThat(gauge.stop()).isGreaterThanOrEqualTo(kept.length);
        } finally {
            service.shutdown();
        }
    }

    @Test
    void countsNothingOfItsOwn() {
        AllocationGauge gauge = new AllocationGauge();
        gauge.start();
        long allocated = gauge.stop();
        assertThat(allocated).isZero();
    }
}
