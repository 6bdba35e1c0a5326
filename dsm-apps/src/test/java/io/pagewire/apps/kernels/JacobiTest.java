package io.pagewire.apps.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Consistency;
import io.pagewire.LocalCluster;
import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.KernelRunner;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.Verification;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;

class JacobiTest {
    private static Jacobi jacobi(int size, int steps) {
        return CommandLine.populateCommand(new Jacobi(), "--size=" + size, "--steps=" + steps);
    }

    private static Outcome run(Kernel kernel, int nodes, int threads) {
        AtomicReference<Outcome> outcome = new AtomicReference<>();
        kernel.prepare();
        LocalCluster.run(
                nodes,
                dsm -> KernelRunner.run(kernel, dsm, threads, Consistency.LAZY_RELEASE, line -> {})
                        .ifPresent(report -> outcome.set(report.outcome())));
        return outcome.get();
    }

    @ParameterizedTest
    @CsvSource({"256, 5000, 4e1f1cfe6712737c", "2048, 200, 1bcfdbdd7eb0b7a6"})
    void givesTheChecksumsOfThePeerWorkloads(int size, int steps, String checksum) {
        Outcome outcome = run(jacobi(size, steps), 2, 1);

        assertThat(outcome.verified()).isTrue();
        assertThat(outcome.details()).containsEntry("checksum", checksum);
    }

    @ParameterizedTest(name = "size {0}, {1} steps, {2} nodes of {3} threads")
    @CsvSource({"3, 1, 1, 4", "3, 5, 8, 1", "4, 0, 2, 1", "37, 11, 3, 2", "100, 20, 5, 3", "513, 7, 2, 2"})
    void givesTheSameAnswerHoweverTheRowsAreSplit(int size, int steps, int nodes, int threads) {
        Outcome outcome = run(jacobi(size, steps), nodes, threads);

        assertThat(outcome.verified()).isTrue();
        assertThat(outcome).isEqualTo(run(jacobi(size, steps), 1, 1));
    }

    @Test
    void takesABandThatIsLongerThanOneSpanInPieces() {
        assertThat(run(jacobi(3000, 2), 1, 1).verified()).isTrue();
    }

    @Test
    void addressesCellsBeyondTheRangeOfInt() {
        int size = 50_000;
        long row = size - 2;
        LocalCluster.run(1, dsm -> {
            SharedDoubleArray from = dsm.doubleArray("from", (long) size * size);
            SharedDoubleArray to = dsm.doubleArray("to", (long) size * size);
            from.set((row + 1) * size + 7, 8.0);

            jacobi(size, 1).relax(from, to, new Range(row, size));

            assertThat(to.get(row * size + 7)).isEqualTo(2.0);
        });
    }

    @Test
    void failsVerificationWhenOneBitIsWrong() {
        assertThat(run(new Corrupted(jacobi(20, 4)), 1, 1).verified()).isFalse();
    }

    @Command(name = "corrupted")
    private record Corrupted(Jacobi jacobi) implements Kernel {
        @Override
        public void prepare() {
            jacobi.prepare();
        }

        @Override
        public Verification run(KernelContext context) {
            Verification verification = jacobi.run(context);
            SharedDoubleArray grid = context.dsm().doubleArray("jacobi.even", 400);
            grid.set(210, Math.nextUp(grid.get(210)));
            return verification;
        }
    }
}
