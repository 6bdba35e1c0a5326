package io.pagewire.apps.kernels.splash.lu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.pagewire.Dsm;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LuTest extends KernelContract {
    private static Lu lu(int size, int block) {
        return prepared(new Lu(), "--size=" + size, "--block=" + block);
    }

    @Override
    protected Kernel small() {
        return lu(75, 10);
    }

    /** The first pivot, a value of U, one of L, and the padding. */
    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(add(0, 1e-8), add(345, 1e-8), add(4011, 1e-8), add(6399, 1e-8), add(900, Double.NaN));
    }

    private static Consumer<Dsm> add(int index, double error) {
        return dsm -> dsm.doubleArray("lu.blocks").getAndAdd(index, error);
    }

    @Test
    void findsTheDeterminantThatExpansionByMinorsDoes() {
        double[][] matrix = new InputMatrix(7, 7).block(0, 0);

        assertThat(run(lu(7, 4), 2, 1).result().doubleValue()).isCloseTo(Math.log(minor(matrix, 0, 0)), within(1e-13));
    }

    private static double minor(double[][] matrix, int row, int usedColumns) {
        if (row == matrix.length) return 1;
        double sum = 0;
        int sign = 1;
        for (int column = 0; column < matrix.length; column++) {
            if ((usedColumns & (1 << column)) != 0) continue;
            sum += sign * matrix[row][column] * minor(matrix, row + 1, usedColumns | (1 << column));
            sign = -sign;
        }
        return sum;
    }

    @ParameterizedTest(name = "size {0} in blocks of {1}, {2} nodes of {3} threads")
    @CsvSource({"1, 4, 2, 2", "2, 4, 1, 1", "5, 4, 3, 3", "64, 16, 7, 1", "65, 16, 2, 3", "300, 32, 4, 1"})
    void givesTheSameAnswerHoweverTheMatrixIsCut(int size, int block, int nodes, int threads) {
        Outcome outcome = run(lu(size, block), nodes, threads);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(outcome.result().doubleValue())
                .isCloseTo(run(lu(size, 1024), 1, 1).result().doubleValue(), within(1e-10));
    }

    @ParameterizedTest
    @CsvSource({"0, 16, --size is 0", "64, 3, --block is 3", "64, 1025, --block is 1025", "262144, 64, of memory"})
    void refusesBadOptions(int size, int block, String message) {
        assertThatThrownBy(() -> lu(size, block))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
