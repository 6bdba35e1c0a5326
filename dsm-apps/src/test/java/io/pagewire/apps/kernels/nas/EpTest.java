package io.pagewire.apps.kernels.nas;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Dsm;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract runs on a problem far below class S, whose answer is worked out here. */
class EpTest extends KernelContract {
    private static final EpProblem SMALL = solveNaively(20_011);

    private static EpProblem solveNaively(int pairs) {
        NaiveStream random = new NaiveStream(271_828_183);
        List<double[]> accepted = Stream.generate(() -> new double[] {2 * random.next() - 1, 2 * random.next() - 1})
                .limit(pairs)
                .filter(pair -> Math.hypot(pair[0], pair[1]) <= 1)
                .toList();
        double[] sums = new double[4];
        for (double[] pair : accepted) {
            double radius = Math.hypot(pair[0], pair[1]);
            for (int axis = 0; axis < 2; axis++) {
                double gaussian = pair[axis] / radius * Math.sqrt(-4 * Math.log(radius));
                sums[axis] += gaussian;
                sums[2 + axis] += Math.abs(gaussian);
            }
        }
        return new EpProblem(pairs, accepted.size(), sums[0], sums[1], sums[2], sums[3]);
    }

    @Override
    protected Kernel small() {
        return new Ep(any -> SMALL);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                add(0, 1),
                add(9, 0.5),
                add(10, 1e-3),
                add(11, 1e-3),
                add(12, 1e-3),
                add(13, 1e-3),
                add(13, Double.NaN));
    }

    private static Consumer<Dsm> add(int index, double error) {
        return dsm -> dsm.doubleArray("ep.tally").getAndAdd(index, error);
    }

    @Test
    void verifiesWithMoreThreadsThanPairs() {
        assertThat(run(new Ep(any -> solveNaively(5)), 3, 3).verified()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"S", "W"})
    void findsTheOfficialValues(String name) {
        Outcome outcome = run(prepared(new Ep(), "--class", name), 2, 1);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(outcome.details()).containsEntry("class", name);
    }
}
