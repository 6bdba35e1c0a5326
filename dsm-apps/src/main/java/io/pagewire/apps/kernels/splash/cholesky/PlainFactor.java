package io.pagewire.apps.kernels.splash.cholesky;

import java.util.Arrays;

/** A factor in ordinary arrays, one for each column, which are worked on without copying. */
final class PlainFactor implements Factor {
    private final double[][][] values;

    PlainFactor(Panels panels) {
        values = new double[panels.count()][][];
        Arrays.setAll(values, panel -> new double[panels.width(panel)][panels.height(panel)]);
    }

    @Override
    public void load(int panel, double[][] columns) {
        System.arraycopy(values[panel], 0, columns, 0, values[panel].length);
    }

    @Override
    public void store(int panel, double[][] columns) {
        // The columns are the panel's own.
    }

    @Override
    public void add(int panel, double[][] update, int[] places, int from, int to, int height) {
        for (int c = from; c < to; c++) scatter(update[c - from], places, c, height, values[panel][places[c]]);
    }

    private static void scatter(double[] update, int[] places, int from, int to, double[] column) {
        for (int r = from; r < to; r++) column[places[r]] += update[r];
    }
}
