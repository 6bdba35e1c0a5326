package io.pagewire.apps.kernels.treadmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Dsm;
import io.pagewire.LocalCluster;
import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class JacobiTest extends KernelContract {
    private static Jacobi jacobi(int size, int steps) {
        return prepared(new Jacobi(), "--size=" + size, "--steps=" + steps);
    }

    @Override
    protected Kernel small() {
        return jacobi(70, 6);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(dsm -> {
            SharedDoubleArray grid = dsm.doubleArray("jacobi.even");
            grid.set(210, Math.nextUp(grid.get(210)));
        });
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

    @ParameterizedTest
    @CsvSource({"100, 2", "600, 3"})
    void givesTheSameAnswerWithItsEdgesFirst(int size, int nodes) {
        Jacobi overlapping = prepared(new Jacobi(), "--size=" + size, "--steps=12", "--overlap");

        assertThat(run(overlapping, nodes, 2)).isEqualTo(run(jacobi(size, 12), 1, 1));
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

            CommandLine.populateCommand(new Jacobi(), "--size=" + size).relax(from, to, new Range(row, size));

            assertThat(to.get(row * size + 7)).isEqualTo(2.0);
        });
    }
}
