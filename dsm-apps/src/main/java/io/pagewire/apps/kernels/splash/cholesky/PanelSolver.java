package io.pagewire.apps.kernels.splash.cholesky;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * The steps of the factorisation, for one thread: filling a panel, factoring it, and updating later panels with it.
 *
 * <p>After a bad pivot the steps on later panels do nothing, but may still be called. So a parallel run ends in the
 * usual way, and soon. Earlier panels go on, so that every run finds the same first bad pivot.
 */
final class PanelSolver {
    static final int NO_BAD_PIVOT = Integer.MAX_VALUE;

    /** So many rows of a panel stay in the second-level cache while all columns of an update use them. */
    private static final int ROWS_PER_STRIP = 512;

    private final Panels panels;
    private final SparseMatrix matrix;
    private final Factor factor;
    private final double[][] source = Dense.columns();
    private final double[][] own = Dense.columns();
    private final double[][] update = Dense.columns();
    private int[] places = {};
    private int badPivot = NO_BAD_PIVOT;

    PanelSolver(Panels panels, Factor factor) {
        this.panels = panels;
        this.factor = factor;
        matrix = panels.tree().matrix();
    }

    /** Returns the first column whose pivot this thread found not to be positive, or {@link #NO_BAD_PIVOT}. */
    int badPivot() {
        return badPivot;
    }

    /** Writes the matrix's entries into a panel that is all zero. */
    void fill(int panel) {
        int[] rows = panels.rows(panel);
        factor.load(panel, own);
        for (int c = 0; c < panels.width(panel); c++) {
            int column = rows[c];
            own[c][c] = matrix.diagonal(column);
            for (int entry = matrix.start(column); entry < matrix.start(column + 1); entry++) {
                own[c][Arrays.binarySearch(rows, matrix.row(entry))] = matrix.value(entry);
            }
        }
        factor.store(panel, own);
    }

    /** Factors a panel that has had all of its updates. It may be called in the middle of {@link #update}. */
    void factor(int panel) {
        if (isAbandoned(panel)) return;
        int height = panels.height(panel);
        factor.load(panel, own);
        for (int c = 0; c < panels.width(panel); c++) {
            Dense.subtractProducts(own[c], own, c, c, c, height);
            if (!isClearlyPositive(own[c][c], panels.first(panel) + c)) {
                badPivot = panels.first(panel) + c;
                return;
            }
            own[c][c] = Math.sqrt(own[c][c]);
            Dense.scale(own[c], 1 / own[c][c], c + 1, height);
        }
        factor.store(panel, own);
    }

    /** A singular matrix leaves a pivot of either sign, as large as the rounding errors of the columns below it. */
    private boolean isClearlyPositive(double pivot, int column) {
        return pivot > 2 * Math.ulp(1.0) * panels.tree().size(column) * matrix.diagonal(column);
    }

    /** Factors a panel, and updates the chosen ones among its targets. */
    void factorAndUpdate(int panel, IntPredicate isChosen) {
        factor(panel);
        updateFrom(own, panel, isChosen, target -> {});
    }

    /** Updates the chosen targets of a finished panel, in rising order, and reports each as it is done. */
    void update(int panel, IntPredicate isChosen, IntConsumer updated) {
        if (!isAbandoned(panel)) factor.load(panel, source);
        updateFrom(source, panel, isChosen, updated);
    }

    private void updateFrom(double[][] columns, int panel, IntPredicate isChosen, IntConsumer updated) {
        int[] rows = panels.rows(panel);
        int from = panels.width(panel);
        while (from < rows.length) {
            int target = panels.of(rows[from]);
            int to = panels.nextTarget(panel, from);
            if (isChosen.test(target)) {
                if (!isAbandoned(target)) {
                    multiply(columns, panels.width(panel), from, to, rows.length);
                    findPlaces(rows, from, panels.rows(target));
                    factor.add(target, update, places, from, to, rows.length);
                }
                updated.accept(target);
            }
            from = to;
        }
    }

    private boolean isAbandoned(int panel) {
        return panels.first(panel) > badPivot;
    }

    /**
     * Makes the update minus the product of the rows from {@code from} on and the transpose of those before {@code to}.
     */
    private void multiply(double[][] columns, int width, int from, int to, int height) {
        Dense.reserve(update, to - from, height);
        for (int strip = from; strip < height; strip += ROWS_PER_STRIP) {
            int end = Math.min(strip + ROWS_PER_STRIP, height);
            for (int c = from; c < to; c++) {
                int start = Math.max(strip, c);
                Arrays.fill(update[c - from], start, end, 0);
                Dense.subtractProducts(update[c - from], columns, width, c, start, end);
            }
        }
    }

    /** Finds each row among the target's, where it usually comes right after the one before. */
    private void findPlaces(int[] rows, int from, int[] targetRows) {
        if (places.length < rows.length) places = new int[2 * rows.length];
        int place = 0;
        for (int r = from; r < rows.length; r++) {
            if (targetRows[place] != rows[r]) {
                place = Arrays.binarySearch(targetRows, place, targetRows.length, rows[r]);
            }
            places[r] = place++;
        }
    }
}
