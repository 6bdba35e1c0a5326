package io.pagewire.apps.kernels.splash.cholesky;

import java.util.Arrays;

/** Arithmetic on dense columns. HotSpot vectorises these loops because all their arrays have the same index. */
final class Dense {
    private Dense() {}

    /** Returns room for a panel's columns, which are empty until {@link #reserve}. */
    static double[][] columns() {
        double[][] columns = new double[Panels.MAX_WIDTH][];
        Arrays.fill(columns, new double[0]);
        return columns;
    }

    /** Replaces those of the first columns that are too short. */
    static void reserve(double[][] columns, int width, int height) {
        for (int c = 0; c < width; c++) {
            if (columns[c].length < height) columns[c] = new double[height + height / 2];
        }
    }

    /** From some rows of {@code out}, subtracts each of the first columns times its own value in the given row. */
    static void subtractProducts(double[] out, double[][] columns, int width, int row, int from, int to) {
        int c = 0;
        for (; c + 4 <= width; c += 4) {
            subtractFour(out, columns[c], columns[c + 1], columns[c + 2], columns[c + 3], row, from, to);
        }
        for (; c < width; c++) subtractOne(out, columns[c], row, from, to);
    }

    private static void subtractFour(
            double[] out, double[] a, double[] b, double[] c, double[] d, int row, int from, int to) {
        double timesA = a[row];
        double timesB = b[row];
        double timesC = c[row];
        double timesD = d[row];
        for (int r = from; r < to; r++) out[r] -= (a[r] * timesA + b[r] * timesB) + (c[r] * timesC + d[r] * timesD);
    }

    private static void subtractOne(double[] out, double[] a, int row, int from, int to) {
        double times = a[row];
        for (int r = from; r < to; r++) out[r] -= a[r] * times;
    }

    static void scale(double[] column, double times, int from, int to) {
        for (int r = from; r < to; r++) column[r] *= times;
    }
}
