package io.pagewire.apps.kernels.splash.fft;

import io.pagewire.apps.kernel.RandomStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The input of {@code side * side} random complex points, and the checks of a spectrum against it. */
record Signal(int side) {
    private static final int SAMPLES = 16;

    /** Returns consecutive points, whose parts lie between -0.5 and 0.5. */
    double[] row(int row) {
        RandomStream random = RandomStream.after(2L * side * row);
        double[] points = new double[2 * side];
        Arrays.setAll(points, i -> random.next() - 0.5);
        return points;
    }

    /** Returns the largest difference from the defining sum at random frequencies, over the root of the size. */
    double sampleError(double[][] spectrum) {
        int size = side * side;
        RandomStream random = RandomStream.after(2L * size);
        List<DirectSum> sums = Stream.generate(() -> new DirectSum(side, random.nextInt(size)))
                .limit(SAMPLES)
                .toList();
        for (int row = 0; row < side; row++) {
            double[] points = row(row);
            for (DirectSum sum : sums) sum.add(row, points);
        }
        double worst = 0;
        for (DirectSum sum : sums) worst = Math.max(worst, sum.distance(spectrum));
        return worst / side;
    }

    /** Returns the largest difference between the input and the inverse of a spectrum, which is overwritten. */
    double inverseError(double[][] spectrum) {
        double[][] restored = new double[side][2 * side];
        SixStep.inverse(side).transform(spectrum, restored);
        double worst = 0;
        for (int row = 0; row < side; row++) {
            double[] points = row(row);
            for (int i = 0; i < points.length; i++) worst = Math.max(worst, Math.abs(restored[row][i] - points[i]));
        }
        return worst;
    }
}
