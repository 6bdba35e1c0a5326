package io.pagewire.apps.kernels.splash.fft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.pagewire.Dsm;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FftTest extends KernelContract {
    private static Fft fft(int size, int steps) {
        return prepared(new Fft(), "--size=" + size, "--steps=" + steps);
    }

    @Override
    protected Kernel small() {
        return fft(4096, 2);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(add(0, 1e-7), add(4321, 1e-7), add(8191, -1e-7), add(77, Double.NaN));
    }

    private static Consumer<Dsm> add(int index, double error) {
        return dsm -> dsm.doubleArray("fft.spectrum").getAndAdd(index, error);
    }

    @Test
    void turnsAPureToneIntoOneSpike() {
        int side = 32;
        int size = side * side;
        int frequency = 357;
        double[][] points = new double[side][2 * side];
        for (int i = 0; i < size; i++) {
            points[i / side][2 * (i % side)] = Math.cos(2 * Math.PI * frequency * i / size);
            points[i / side][2 * (i % side) + 1] = Math.sin(2 * Math.PI * frequency * i / size);
        }
        double[][] spectrum = new double[side][2 * side];

        SixStep.forward(side).transform(points, spectrum);

        double[] expected = new double[2 * size];
        expected[2 * frequency] = size;
        assertThat(Arrays.stream(spectrum).flatMapToDouble(Arrays::stream).toArray())
                .containsExactly(expected, within(1e-9));
    }

    @Test
    void theSamplesExposeATransformInTheWrongDirection() {
        Signal signal = new Signal(16);
        double[][] points = IntStream.range(0, 16).mapToObj(signal::row).toArray(double[][]::new);
        double[][] spectrum = new double[16][32];
        SixStep.inverse(16).transform(points, spectrum);
        for (double[] row : spectrum) Arrays.setAll(row, i -> 256 * row[i]);

        assertThat(signal.sampleError(spectrum)).isGreaterThan(0.1);
    }

    @ParameterizedTest(name = "{0} points, {1} steps, {2} nodes of {3} threads")
    @CsvSource({"4, 1, 3, 2", "16, 50, 2, 1", "1024, 1, 5, 3", "262144, 2, 3, 1"})
    void givesTheSameAnswerHoweverTheRowsAreSplit(int size, int steps, int nodes, int threads) {
        Outcome outcome = run(fft(size, steps), nodes, threads);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(outcome.result()).isEqualTo(run(fft(size, steps), 1, 1).result());
    }

    @ParameterizedTest
    @CsvSource({"1, 1, --size is 1", "2048, 1, such as 1024 or 4096", "36, 1, power of 4", "16, 0, --steps is 0"})
    void refusesBadOptions(int size, int steps, String message) {
        assertThatThrownBy(() -> fft(size, steps))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
