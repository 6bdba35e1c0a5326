package io.pagewire.apps.kernels.treadmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.LocalCluster;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelRunner;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SorTest extends KernelContract {
    private static Sor sor(int size, int steps) {
        return prepared(new Sor(), "--size=" + size, "--steps=" + steps);
    }

    @Override
    protected Kernel small() {
        return sor(70, 4);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                dsm -> {
                    SharedDoubleArray grid = dsm.doubleArray("sor.grid");
                    grid.set(2222, Math.nextUp(grid.get(2222)));
                },
                dsm -> dsm.doubleArray("sor.grid").set(0, Double.NaN));
    }

    @ParameterizedTest(name = "size {0}, {1} steps, {2} nodes of {3} threads")
    @CsvSource({"3, 2, 2, 4", "4, 0, 2, 1", "4, 3, 3, 1", "37, 11, 3, 2", "513, 3, 5, 1", "2999, 1, 1, 2"})
    void givesTheSameAnswerHoweverTheRowsAreSplit(int size, int steps, int nodes, int threads) {
        Outcome outcome = run(sor(size, steps), nodes, threads);

        assertThat(outcome.verified()).isTrue();
        assertThat(outcome).isEqualTo(run(sor(size, steps), 1, 1));
    }

    /** Without over-relaxation, it would take ten times as many steps. */
    @Test
    void convergesToTheSolutionOfLaplacesEquation() {
        int size = 33;
        Sor sor = sor(size, 200);
        double[][] start = sor.plainGrid();

        LocalCluster.run(1, dsm -> {
            KernelRunner.run(sor, dsm, 2, Consistency.LAZY_RELEASE, line -> {});

            SharedDoubleArray grid = dsm.doubleArray("sor.grid");
            for (int cell = 0; cell < size * size; cell++) {
                int row = cell / size;
                int column = cell % size;
                double expected = row % (size - 1) == 0 || column % (size - 1) == 0
                        ? start[row][column]
                        : (grid.get(cell - size) + grid.get(cell + size) + grid.get(cell - 1) + grid.get(cell + 1)) / 4;
                assertThat(grid.get(cell)).isCloseTo(expected, within(1e-13));
            }
        });
    }
}
