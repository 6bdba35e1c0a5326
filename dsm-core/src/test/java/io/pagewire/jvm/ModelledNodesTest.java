package io.pagewire.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.pagewire.Dsm;
import io.pagewire.DsmConfig;
import io.pagewire.LocalCluster.Program;
import io.pagewire.SharedLongArray;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.sim.ComputeClock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All times here are modelled, and so the same in every run. */
class ModelledNodesTest {
    private static final long MS = 1_000_000;
    private static final long SECOND = 1000 * MS;
    private static final int PAGE = 512;

    private long computedNs;
    private double cycleNs;

    private void run(String machine, int nodes, Program program) {
        Profile profile = Profile.load(machine, Map.of());
        ComputeClock clock = new ComputeClock() {
            @Override
            public void start() {
                computedNs = 0;
            }

            @Override
            public double stop() {
                return (double) computedNs;
            }

            @Override
            public double cycleNs() {
                return cycleNs;
            }
        };
        assertThat(SimulatedJob.on(profile, 1, nodes, clock).run(DsmConfig.builder(), 3600 * SECOND, program))
                .isEmpty();
    }

    private static long timeOf(Dsm dsm, Runnable action) {
        long startNs = dsm.nanoTime();
        action.run();
        return dsm.nanoTime() - startNs;
    }

    @ParameterizedTest
    @CsvSource({"treadmarks-atm,1,100", "treadmarks-atm,3,300", "brazos,2,100", "brazos,3,150"})
    void threadsShareTheProcessors(String machine, int threads, long ms) {
        run(machine, 1, dsm -> {
            long ns = timeOf(dsm, () -> dsm.parallel(threads, worker -> computedNs += 100 * MS));
            assertThat(ns).isCloseTo(ms * MS, withinPercentage(0.01));
        });
    }

    @Test
    void aNodeAnswersWhileItComputesAndLosesThatTime() {
        Profile atm = Profile.load("treadmarks-atm", Map.of());
        int faults = 20;
        run(atm.name(), 2, dsm -> {
            SharedLongArray pages = dsm.longArray("pages", (long) faults * faults * PAGE);
            if (dsm.rank() == 0) pages.fill(1);
            dsm.barrier();
            if (dsm.rank() == 0) {
                long eachNs = atm.interruptNs() + atm.receiveOverheadNs(100) + atm.sendOverheadNs(4200);
                long lostNs = timeOf(dsm, () -> computedNs += 400 * MS) - 400 * MS;
                // A few acknowledgements come on top.
                assertThat(lostNs).isBetween(faults * eachNs, (faults + 3) * eachNs);
            } else {
                // Squares, so that nothing is fetched ahead.
                for (long i = 0; i < faults; i++) {
                    long index = i * i * PAGE;
                    assertThat(timeOf(dsm, () -> pages.get(index))).isBetween(MS, 3 * MS);
                }
            }
        });
    }

    @Test
    void twinsAndDiffsTakeTime() {
        cycleNs = 25;
        int count = 100;
        run("treadmarks-atm", 2, dsm -> {
            SharedLongArray pages = dsm.longArray("pages", (long) count * PAGE);
            if (dsm.rank() == 0) pages.fill(1);
            dsm.barrier();
            if (dsm.rank() == 1) pages.read(0, count * PAGE).close();
            dsm.barrier();
            // Nothing changes, so nothing is sent. Each page is copied, in 2,048 cycles, and compared, in twice that.
            long ns = timeOf(dsm, () -> {
                if (dsm.rank() == 1) pages.fill(1);
                dsm.barrier();
            });
            if (dsm.rank() == 1) assertThat(ns).isCloseTo(count * 3 * 2048L * 25, withinPercentage(10));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"treadmarks-ethernet", "ethernet-100g", "wan"})
    void timeoutsWasteLittleAndGiveUpOnNobodyOnAnyNetwork(String machine) {
        run(machine, 8, dsm -> {
            long share = 64L * PAGE;
            SharedLongArray all = dsm.longArray("all", 8 * share);
            all.fill(dsm.rank() * share, share, 1);
            dsm.barrier();
            all.read(0, (int) all.length()).close();
            if (dsm.rank() == 3) dsm.sleep(Duration.ofMinutes(1));
            dsm.barrier();
            assertThat(dsm.stats().bytes()).isLessThan(7 * share * Long.BYTES * 115 / 100);
        });
    }

    /** A level of the tree has up to eight children, so each of these sizes has one level more than the last. */
    @Test
    void aBarrierCostsTheSameMoreForEachEightfoldOfNodes() {
        cycleNs = 1 / 3.0;
        long at16 = barrierNs(16);
        long at128 = barrierNs(128);
        long at1024 = barrierNs(1024);

        assertThat(at128).isGreaterThan(at16);
        assertThat(at1024 - at128).isCloseTo(at128 - at16, withinPercentage(25));
    }

    private long barrierNs(int nodes) {
        int rounds = 5;
        AtomicLong ns = new AtomicLong();
        run("ethernet-10g", nodes, dsm -> {
            dsm.barrier();
            dsm.barrier();
            long ownNs = timeOf(dsm, () -> {
                for (int round = 0; round < rounds; round++) dsm.barrier();
            });
            if (dsm.rank() == 0) ns.set(ownNs / rounds);
        });
        return ns.get();
    }
}
