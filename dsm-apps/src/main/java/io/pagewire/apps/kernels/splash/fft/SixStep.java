package io.pagewire.apps.kernels.splash.fft;

import java.util.Arrays;

/**
 * The arithmetic of a transform in one direction. The points form a square matrix, and each row holds real and
 * imaginary parts in turn.
 *
 * <p>The six steps are taken in three {@link Pass}es. A pass turns a few columns at a time into rows, and works on
 * those while they are in the cache.
 */
final class SixStep {
    /** The columns that are transposed together. */
    static final int STRIP = 16;

    /** What follows each of the three transposes. */
    enum Pass {
        TRANSFORM_AND_TWIDDLE,
        TRANSFORM,
        TRANSPOSE_ONLY
    }

    private final int side;
    private final int sideBits;
    private final double scale;

    /** The powers of the root of unity of order {@code side}. */
    private final double[] coarse;

    /** The first powers of the root of unity of order {@code side * side}. */
    private final double[] fine;

    private SixStep(int side, int sign, double scale) {
        this.side = side;
        this.scale = scale;
        sideBits = Integer.numberOfTrailingZeros(side);
        coarse = roots(side, sign * 2 * Math.PI / side);
        fine = roots(side, sign * 2 * Math.PI / side / side);
    }

    static SixStep forward(int side) {
        return new SixStep(side, -1, 1);
    }

    static SixStep inverse(int side) {
        return new SixStep(side, 1, 1.0 / side / side);
    }

    private static double[] roots(int count, double angle) {
        double[] roots = new double[2 * count];
        Arrays.setAll(roots, i -> i % 2 == 0 ? Math.cos(angle * (i >> 1)) : Math.sin(angle * (i >> 1)));
        return roots;
    }

    /** Transforms in plain Java. The answer is in {@code to}, and {@code from} is overwritten. */
    void transform(double[][] from, double[][] to) {
        pass(Pass.TRANSFORM_AND_TWIDDLE, from, to);
        pass(Pass.TRANSFORM, to, from);
        pass(Pass.TRANSPOSE_ONLY, from, to);
    }

    private void pass(Pass pass, double[][] from, double[][] to) {
        for (int first = 0; first < side; first += STRIP) {
            double[][] strip = Arrays.copyOfRange(to, first, Math.min(side, first + STRIP));
            for (int column = 0; column < side; column++) {
                spread(from[source(pass, column)], 2 * first, strip, strip.length, column);
            }
            for (int i = 0; i < strip.length; i++) finish(pass, strip[i], first + i);
        }
    }

    /** Returns the row that becomes this column. A row's transform wants its points in bit-reversed order. */
    int source(Pass pass, int column) {
        return pass == Pass.TRANSPOSE_ONLY ? column : Integer.reverse(column) >>> (Integer.SIZE - sideBits);
    }

    /** Copies consecutive points down one column of the first {@code count} rows of a strip. */
    static void spread(double[] points, int offset, double[][] strip, int count, int column) {
        for (int i = 0; i < count; i++) {
            strip[i][2 * column] = points[offset + 2 * i];
            strip[i][2 * column + 1] = points[offset + 2 * i + 1];
        }
    }

    /** Does a pass's work on one row of the transposed matrix. */
    void finish(Pass pass, double[] points, int row) {
        if (pass == Pass.TRANSPOSE_ONLY) return;
        for (int half = 1; half < side; half *= 2) butterflies(points, half);
        if (pass == Pass.TRANSFORM_AND_TWIDDLE) twiddle(points, row);
    }

    /** Joins each two neighbouring transforms of {@code half} points into one. */
    private void butterflies(double[] points, int half) {
        int rootStride = side / half;
        for (int pair = 0; pair < side / 2; pair++) {
            int k = pair & (half - 1);
            int even = 4 * pair - 2 * k;
            int odd = even + 2 * half;
            double cos = coarse[k * rootStride];
            double sin = coarse[k * rootStride + 1];
            double re = cos * points[odd] - sin * points[odd + 1];
            double im = cos * points[odd + 1] + sin * points[odd];
            double evenRe = points[even];
            double evenIm = points[even + 1];
            points[even] = evenRe + re;
            points[even + 1] = evenIm + im;
            points[odd] = evenRe - re;
            points[odd + 1] = evenIm - im;
        }
    }

    /** Each root is the product of two from short tables; one table would be as large as the data. */
    private void twiddle(double[] points, int row) {
        for (int column = 0; column < side; column++) {
            int high = 2 * ((row * column) >> sideBits);
            int low = 2 * ((row * column) & (side - 1));
            double cos = scale * (coarse[high] * fine[low] - coarse[high + 1] * fine[low + 1]);
            double sin = scale * (coarse[high] * fine[low + 1] + coarse[high + 1] * fine[low]);
            double re = points[2 * column];
            double im = points[2 * column + 1];
            points[2 * column] = cos * re - sin * im;
            points[2 * column + 1] = cos * im + sin * re;
        }
    }
}
