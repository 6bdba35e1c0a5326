package io.pagewire.apps.kernels.splash.barnes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.pagewire.Dsm;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.LoneWorker;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BarnesTest extends KernelContract {
    private static Barnes barnes(int size, int steps, double theta) {
        return prepared(new Barnes(), "--size=" + size, "--steps=" + steps, "--theta=" + theta);
    }

    private static Stepper started(Octree tree, int size, double theta) {
        Stepper stepper = new Stepper(tree, Bodies.plain(size), Bodies.plain(size), theta);
        stepper.start(new LoneWorker());
        return stepper;
    }

    private static double forceError(double theta) {
        Bodies bodies = started(Octree.plain(2000), 2000, theta).bodies();
        return DirectSum.largestError(bodies.allPoints(), bodies.allMotions());
    }

    private static double energy(Bodies bodies) {
        double[] points = bodies.allPoints();
        double[] motions = bodies.allMotions();
        double mass = 1.0 / bodies.count();
        double energy = 0;
        for (int i = 0; i < bodies.count(); i++) {
            for (int axis = 0; axis < 3; axis++) energy += mass * Math.pow(motions[i * Bodies.MOTION + axis], 2) / 2;
            for (int j = 0; j < i; j++) {
                double square = Bodies.SOFTENING_SQUARED;
                for (int axis = 0; axis < 3; axis++) {
                    square += Math.pow(points[i * Bodies.POINT + axis] - points[j * Bodies.POINT + axis], 2);
                }
                energy -= mass * mass / Math.sqrt(square);
            }
        }
        return energy;
    }

    @Override
    protected Kernel small() {
        return barnes(600, 2, 0.6);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                dsm -> dsm.doubleArray("barnes.even.points").getAndAdd(1205, 1e-12),
                dsm -> dsm.doubleArray("barnes.even.motions").getAndAdd(7, 1e-12),
                dsm -> dsm.doubleArray("barnes.even.motions").set(3599, Double.NaN));
    }

    @Test
    void forcesApproachTheDirectSumAsTheAngleNarrows() {
        assertThat(forceError(1)).isBetween(5e-3, 0.1);
        assertThat(forceError(0.3)).isBetween(1e-5, 5e-3);
        assertThat(forceError(0)).isLessThan(1e-13);
    }

    @Test
    void aPlummerSphereHasItsKnownEnergy() {
        // Sampling moves it by about 2% at this size, and softening by 1%.
        assertThat(energy(started(Octree.plain(12_000), 12_000, 1).bodies())).isCloseTo(-0.25, withinPercentage(5));
    }

    @Test
    void conservesEnergy() {
        Stepper stepper = started(Octree.plain(2000), 2000, 0.6);
        double before = energy(stepper.bodies());
        for (int step = 0; step < 40; step++) stepper.step(new LoneWorker());
        stepper.publish();

        assertThat(energy(stepper.bodies())).isCloseTo(before, withinPercentage(0.2));
    }

    @Test
    void zonesHoldEveryBodyOnceAndCostTheSame() {
        Octree tree = Octree.plain(2000);
        Bodies bodies = started(tree, 2000, 0.6).bodies();
        double[] points = bodies.allPoints();
        new Builder(tree, bodies, new LoneWorker(), 0.6).build(0, points);
        IntUnaryOperator cost = body -> (int) points[body * Bodies.POINT + Bodies.COST];
        int total = IntStream.range(0, 2000).map(cost).sum();
        int dearest = IntStream.range(0, 2000).map(cost).max().orElseThrow();

        List<Integer> seen = new ArrayList<>();
        for (int index = 0; index < 7; index++) {
            Zone zone = new Zone(tree, bodies, index, 7);
            assertThat(zone.first()).isEqualTo(seen.size());
            assertThat(IntStream.of(zone.members()).map(cost).sum()).isCloseTo(total / 7, within(dearest));
            IntStream.of(zone.members()).forEach(seen::add);
        }
        assertThat(seen).isEqualTo(IntStream.range(0, 2000).boxed().toList());
    }

    @Test
    void refusesMoreBodiesAtOnePointThanALeafHolds() {
        double[] points = new double[11 * Bodies.POINT];
        Arrays.fill(points, 0.3);
        Builder builder = new Builder(Octree.plain(11), Bodies.plain(11), new LoneWorker(), 0.6);

        assertThatThrownBy(() -> builder.build(0, points)).hasMessageContaining("too crowded");
    }

    @ParameterizedTest(name = "{0} bodies, {1} steps, theta {2}, {3} nodes of {4} threads")
    @CsvSource({"2, 3, 1, 3, 2", "11, 5, 0.6, 5, 3", "300, 0, 0, 2, 1", "3001, 3, 1, 3, 2"})
    void givesTheSameAnswerHoweverTheBodiesAreSplit(int size, int steps, double theta, int nodes, int threads) {
        Outcome outcome = run(barnes(size, steps, theta), nodes, threads);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(outcome).isEqualTo(run(barnes(size, steps, theta), 1, 1));
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1, --size", "9, -1, 1, --steps", "9, 1, 1.5, --theta", "9, 1, NaN, --theta"})
    void refusesBadOptions(int size, int steps, double theta, String option) {
        assertThatThrownBy(() -> barnes(size, steps, theta))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(option);
    }
}
