package io.pagewire.apps.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Consistency;
import io.pagewire.LocalCluster;
import io.pagewire.SharedLongArray;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Command;

class KernelRunnerTest {
    private static final int LENGTH = 1 << 17;

    /** Rank 0 fills an array, and rank 1 reads it either inside the timed phase or before it. */
    @Command(name = "transfer")
    private record Transfer(boolean timed) implements Kernel {
        @Override
        public void prepare() {
            Inputs.requireMemory("the array", LENGTH * Long.BYTES);
        }

        @Override
        public Verification run(KernelContext context) {
            SharedLongArray array = context.dsm().longArray("data", LENGTH);
            int rank = context.dsm().rank();
            if (rank == 0) array.set(0, LongStream.range(-LENGTH, 0).toArray(), 0, LENGTH);
            context.parallel(worker -> read(array, rank == 1 && !timed));
            context.timed(worker -> read(array, rank == 1 && timed));
            return () -> new Outcome(true, rank);
        }

        @Override
        public Suite suite() {
            return Suite.NAS;
        }

        @Override
        public Number runPlain(PlainContext context) {
            return 0;
        }

        private static void read(SharedLongArray array, boolean wanted) {
            if (wanted) array.get(0, new long[LENGTH], 0, LENGTH);
        }
    }

    private static Report run(Kernel kernel) {
        List<Report> reports = new CopyOnWriteArrayList<>();
        LocalCluster.run(
                2,
                dsm -> KernelRunner.run(kernel, dsm, 1, Consistency.LAZY_RELEASE, line -> {})
                        .ifPresent(reports::add));
        assertThat(reports).hasSize(1);
        return reports.get(0);
    }

    @Test
    void countsTheTimedTrafficOfAllNodes() {
        Report report = run(new Transfer(true));

        assertThat(report.outcome().result()).as("the rank that verified").isEqualTo(0);
        assertThat(report.cost().bytes()).isGreaterThanOrEqualTo((long) LENGTH * Long.BYTES);
        assertThat(report.cost().remoteFaults()).isPositive();
    }

    @Test
    void leavesOutWhatCameBeforeTheTimedPhase() {
        Cost cost = run(new Transfer(false)).cost();

        assertThat(cost.bytes()).isLessThan(LENGTH);
        assertThat(cost.remoteFaults()).isZero();
    }
}
