package io.pagewire.apps.kernels.splash.ocean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.pagewire.Dsm;
import io.pagewire.Worker;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.LoneWorker;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.RandomStream;
import io.pagewire.apps.kernels.KernelContract;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OceanTest extends KernelContract {
    private static Ocean ocean(int size, int steps) {
        return prepared(new Ocean(), "--size=" + size, "--steps=" + steps);
    }

    private static double[][] noise(int cells, long draws) {
        RandomStream random = RandomStream.after(draws);
        double[][] grid = new double[cells + 1][cells + 1];
        for (int row = 1; row < cells; row++) {
            for (int i = 1; i < cells; i++) grid[row][i] = random.next() - 0.5;
        }
        return grid;
    }

    private static double[][] around(double[][] grid, int row) {
        return Arrays.copyOfRange(grid, row - 1, row + 2);
    }

    @Override
    protected Kernel small() {
        return ocean(64, 2);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                dsm -> dsm.doubleArray("ocean.barotropic.stream").getAndAdd(2000, 1e-9),
                dsm -> dsm.doubleArray("ocean.baroclinic.stream").set(0, 1e-9),
                dsm -> dsm.doubleArray("ocean.baroclinic.vorticity").set(700, Double.NaN));
    }

    @ParameterizedTest
    @CsvSource({"16, 4", "256, 4", "256, 4.1"})
    void multigridFindsAKnownSolutionInFewCyclesAtAnySize(int cells, double centre) {
        double[][] exact = noise(cells, 0);
        double[][] source = new double[cells + 1][cells + 1];
        for (int row = 1; row < cells; row++) {
            for (int i = 1; i < cells; i++) {
                double neighbours = exact[row - 1][i] + exact[row + 1][i] + exact[row][i - 1] + exact[row][i + 1];
                source[row][i] = neighbours - centre * exact[row][i];
            }
        }
        double[][] solution = new double[cells + 1][cells + 1];

        int cycles = new Multigrid<>(new PlainGrids(), cells)
                .solve(new LoneWorker(), new Level(cells, centre), solution, source, 1e-12);

        assertThat(cycles).isLessThanOrEqualTo(12);
        for (int row = 0; row <= cells; row++) assertThat(solution[row]).containsExactly(exact[row], within(1e-9));
    }

    @Test
    void theJacobianOfXAndYIsOne() {
        double[][] x = {{0, 1, 2}, {0, 1, 2}, {0, 1, 2}};
        double[][] y = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}};
        double[] sum = new double[3];

        Basin.addJacobian(x, y, 1, sum);

        assertThat(sum).containsExactly(0, 1, 0);
    }

    @Test
    void theJacobianConservesEnergyAndEnstrophy() {
        double[][] stream = noise(16, 0);
        double[][] vorticity = noise(16, 1000);
        double energy = 0;
        double enstrophy = 0;
        for (int row = 1; row < 16; row++) {
            double[] change = new double[17];
            Basin.addJacobian(around(stream, row), around(vorticity, row), 1, change);
            for (int i = 1; i < 16; i++) {
                energy += stream[row][i] * change[i];
                enstrophy += vorticity[row][i] * change[i];
            }
        }

        assertThat(energy).isCloseTo(0, within(1e-14));
        assertThat(enstrophy).isCloseTo(0, within(1e-14));
    }

    @Test
    void theWindSpinsUpSverdrupsGyresWithACurrentAlongTheWesternCoast() {
        Flow<?> flow = new Flow<>(new Basin(32), new PlainGrids());
        Worker worker = new LoneWorker();
        flow.start(worker);
        double[] mean = new double[33];
        for (int step = 0; step < 8000; step++) {
            flow.step(worker, step);
            double[] stream = flow.streamRow(0, 8);
            if (step >= 4000) Arrays.setAll(mean, i -> mean[i] + stream[i] / 4000);
        }

        // Away from the coast, the stream function is the wind's curl times the distance to the east, over beta.
        assertThat(mean[16]).isCloseTo(1e-13 * 2e6 / 2e-11, withinPercentage(10));
        assertThat(mean[2]).isGreaterThan(5 * mean[30]);
    }

    @ParameterizedTest(name = "size {0}, {1} steps, {2} nodes of {3} threads")
    @CsvSource({"4, 3, 3, 2", "8, 0, 2, 1", "16, 4, 5, 4", "256, 2, 3, 2", "512, 1, 2, 1"})
    void givesTheSameAnswerHoweverTheRowsAreSplit(int size, int steps, int nodes, int threads) {
        Outcome outcome = run(ocean(size, steps), nodes, threads);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(outcome).isEqualTo(run(ocean(size, steps), 1, 1));
    }

    @ParameterizedTest
    @CsvSource({"2, 1, --size", "258, 1, power of two", "32768, 1, --size", "8, -1, --steps"})
    void refusesBadOptions(int size, int steps, String cause) {
        assertThatThrownBy(() -> ocean(size, steps))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }
}
