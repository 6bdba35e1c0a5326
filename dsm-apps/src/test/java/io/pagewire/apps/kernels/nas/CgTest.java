package io.pagewire.apps.kernels.nas;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Dsm;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract runs on a problem far below class S, whose answer is worked out here with a dense matrix. */
class CgTest extends KernelContract {
    private static final CgProblem SMALL = solveNaively(600, 4, 20, 1);

    private static CgProblem solveNaively(int order, int draws, double shift, int steps) {
        double[][] matrix = denseMatrix(order, draws, shift);
        double[] x = new double[order];
        Arrays.fill(x, 1);
        double zeta = 0;
        for (int step = 0; step < steps; step++) {
            double[] y = gaussSeidel(matrix, x);
            zeta = shift + 1 / dot(x, y);
            double length = Math.sqrt(dot(y, y));
            Arrays.setAll(x, i -> y[i] / length);
        }
        return new CgProblem(order, draws, shift, steps, zeta);
    }

    private static double[][] denseMatrix(int order, int draws, double shift) {
        NaiveStream random = new NaiveStream(314_159_265);
        random.next();
        int powerOfTwo = 1;
        while (powerOfTwo < order) powerOfTwo *= 2;
        double[][] matrix = new double[order][order];
        for (int i = 0; i < order; i++) {
            double[] vector = new double[order];
            for (int found = 0; found < draws; ) {
                double value = random.next();
                int at = (int) (powerOfTwo * random.next());
                if (at < order && vector[at] == 0) {
                    vector[at] = value;
                    found++;
                }
            }
            vector[i] = 0.5;
            for (int row = 0; row < order; row++) {
                if (vector[row] == 0) continue;
                double factor = Math.pow(0.1, (double) i / order) * vector[row];
                for (int column = 0; column < order; column++) matrix[row][column] += factor * vector[column];
            }
            matrix[i][i] += 0.1 - shift;
        }
        return matrix;
    }

    /** The shift is large enough for this to converge to the last digit. */
    private static double[] gaussSeidel(double[][] matrix, double[] right) {
        double[] y = new double[right.length];
        for (int sweep = 0; sweep < 60; sweep++) {
            for (int i = 0; i < y.length; i++) y[i] += (right[i] - dot(matrix[i], y)) / matrix[i][i];
        }
        return y;
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) sum += a[i] * b[i];
        return sum;
    }

    @Override
    protected Kernel small() {
        return new Cg(any -> SMALL);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                dsm -> dsm.doubleArray("cg.answer").getAndAdd(0, 1e-8),
                dsm -> dsm.doubleArray("cg.answer").set(0, Double.NaN),
                dsm -> dsm.doubleArray("cg.answer").set(1, Double.NaN));
    }

    @Test
    void verifiesOverSeveralStepsWithMoreThreadsThanRows() {
        CgProblem problem = solveNaively(16, 3, 8, 3);

        assertThat(run(new Cg(any -> problem), 2, 9).verified()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"S", "W"})
    void findsTheOfficialValues(String name) {
        Outcome outcome = run(prepared(new Cg(), "--class", name), 2, 1);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(outcome.details()).containsEntry("class", name);
    }
}
