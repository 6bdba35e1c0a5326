package io.pagewire.apps.kernels.splash.cholesky;

import io.pagewire.DoubleSpan;
import io.pagewire.Dsm;
import io.pagewire.SharedDoubleArray;

/** A factor in one shared array, column after column. Only a panel's owner writes it; others read it once finished. */
final class SharedFactor implements Factor {
    private final Panels panels;
    private final SharedDoubleArray values;

    SharedFactor(Dsm dsm, Panels panels) {
        this.panels = panels;
        values = dsm.doubleArray("cholesky.factor", panels.storedValues());
    }

    /** Asks for all of a panel's pages at once, which {@link #load} would do column by column. */
    void prefetch(int panel) {
        long start = panels.start(panel, 0);
        values.prefetch(start, panels.start(panel, panels.width(panel)) - start);
    }

    /** Copies, because the compiler vectorises loops over arrays and not those over spans. */
    @Override
    public void load(int panel, double[][] columns) {
        int height = panels.height(panel);
        Dense.reserve(columns, panels.width(panel), height);
        for (int c = 0; c < panels.width(panel); c++) values.get(panels.start(panel, c), columns[c], c, height - c);
    }

    @Override
    public void store(int panel, double[][] columns) {
        int height = panels.height(panel);
        for (int c = 0; c < panels.width(panel); c++) values.set(panels.start(panel, c), columns[c], c, height - c);
    }

    @Override
    public void add(int panel, double[][] update, int[] places, int from, int to, int height) {
        long start = panels.start(panel, places[from]);
        try (DoubleSpan span = values.write(start, (int) (panels.start(panel, places[to - 1] + 1) - start))) {
            for (int c = from; c < to; c++) {
                int rowZero = (int) (panels.start(panel, places[c]) - start) - places[c];
                scatter(update[c - from], places, c, height, span, rowZero);
            }
        }
    }

    private static void scatter(double[] update, int[] places, int from, int to, DoubleSpan span, int rowZero) {
        for (int r = from; r < to; r++) {
            int index = rowZero + places[r];
            span.set(index, span.get(index) + update[r]);
        }
    }
}
