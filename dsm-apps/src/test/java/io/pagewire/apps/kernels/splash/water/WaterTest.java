package io.pagewire.apps.kernels.splash.water;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.pagewire.Dsm;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.RandomStream;
import io.pagewire.apps.kernels.KernelContract;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaterTest extends KernelContract {
    private static Water water(int size, int steps) {
        return prepared(new Water(), "--size=" + size, "--steps=" + steps);
    }

    private static double detail(Outcome outcome, String name) {
        return (double) outcome.details().getOrDefault(name, Double.NaN);
    }

    @Override
    protected Kernel small() {
        return water(120, 2);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                dsm -> dsm.doubleArray("water.positions").getAndAdd(700, 1e-6),
                dsm -> dsm.doubleArray("water.velocities").getAndAdd(5, 1e-6),
                dsm -> dsm.doubleArray("water.forces").getAndAdd(1079, 1e-6),
                dsm -> dsm.doubleArray("water.forces").set(0, Double.NaN),
                dsm -> dsm.doubleArray("water.energies").getAndAdd(SharedState.POTENTIAL, 1e-6));
    }

    @Test
    void forcesAreTheSlopeOfTheEnergy() {
        Lattice lattice = new Lattice(64);
        double[] positions = lattice.positions(0, 64);
        RandomStream random = RandomStream.after(77);
        Arrays.setAll(positions, i -> positions[i] + 0.2 * random.next());
        double[] forces = new double[positions.length];
        Audit.sumAllPairs(lattice, positions, forces);

        for (int i = 0; i < positions.length; i += 7) {
            double[] moved = positions.clone();
            moved[i] = positions[i] + 1e-5;
            double ahead = Audit.sumAllPairs(lattice, moved, new double[moved.length]);
            moved[i] = positions[i] - 1e-5;
            double behind = Audit.sumAllPairs(lattice, moved, new double[moved.length]);
            assertThat(forces[i]).isCloseTo((behind - ahead) / 2e-5, within(1e-5));
        }
    }

    @Test
    void twoMoleculesRelaxToAHydrogenBond() {
        Potential potential = new Potential(new Lattice(1000));
        double[] positions = new Lattice(1000).positions(0, 2);
        double energy = 0;
        for (int step = 0; step < 100_000; step++) {
            double[] forces = new double[positions.length];
            energy = Potential.within(0, positions, forces)
                    + Potential.within(1, positions, forces)
                    + potential.between(0, 1, 2, positions, forces);
            Arrays.setAll(positions, i -> positions[i] + 5e-4 * forces[i]);
        }

        // Point-charge models of the liquid bind a pair by about 7 kcal/mol, with the oxygens about 2.75 Å apart.
        assertThat(energy).isBetween(-7.5, -6.5);
        double across = Math.hypot(positions[0] - positions[9], positions[1] - positions[10]);
        assertThat(Math.hypot(across, positions[2] - positions[11])).isBetween(2.7, 2.8);
    }

    @Test
    void conservesEnergyWhileMuchOfItTurnsIntoHeat() {
        Outcome outcome = run(water(27, 3000), 1, 1);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(detail(outcome, "kineticEnergy"))
                .isGreaterThan(1.3 * detail(run(water(27, 0), 1, 1), "kineticEnergy"));
    }

    @ParameterizedTest(name = "{0} molecules, {1} steps, {2} nodes of {3} threads")
    @CsvSource({"1, 9, 2, 2", "2, 5, 3, 1", "9, 20, 5, 3", "64, 0, 2, 1", "125, 8, 3, 2", "126, 8, 2, 1"})
    void movesTheSameHoweverTheMoleculesAreSplit(int size, int steps, int nodes, int threads) {
        Outcome outcome = run(water(size, steps), nodes, threads);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(detail(outcome, "kineticEnergy"))
                .isCloseTo(detail(run(water(size, steps), 1, 1), "kineticEnergy"), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"0, 1, --size", "2000000, 1, --size", "8, -1, --steps"})
    void refusesBadOptions(int size, int steps, String option) {
        assertThatThrownBy(() -> water(size, steps))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(option);
    }
}
