package io.pagewire.apps.kernels.splash.cholesky;

import io.pagewire.apps.kernel.RandomStream;

/**
 * Checks a factor L against the matrix A as it was given, by comparing A x with L L' x for a random x. Every stored
 * value takes part. Each row's difference is measured against |L| |L'| x, as Cholesky's backward error is, so the check
 * is equally strict however the matrix is scaled or conditioned.
 */
final class Residual {
    private final int order;
    private final double[] x;
    private final double[] difference;
    private final double[] scale;
    private double logDeterminant;

    Residual(SparseMatrix original, Panels panels, Factor factor) {
        order = original.order();
        x = new double[order];
        difference = new double[order];
        scale = new double[order];
        int[] positions = panels.tree().positions();
        RandomStream random = RandomStream.after(0);
        for (int row = 0; row < order; row++) {
            x[positions[row]] = (1 + random.next()) / Math.sqrt(original.diagonal(row));
        }
        addProduct(original, positions);
        double[][] columns = Dense.columns();
        for (int panel = 0; panel < panels.count(); panel++) {
            factor.load(panel, columns);
            for (int c = 0; c < panels.width(panel); c++) subtractColumn(columns[c], panels.rows(panel), c);
        }
    }

    private void addProduct(SparseMatrix matrix, int[] positions) {
        for (int column = 0; column < order; column++) {
            int j = positions[column];
            difference[j] += matrix.diagonal(column) * x[j];
            for (int entry = matrix.start(column); entry < matrix.start(column + 1); entry++) {
                int i = positions[matrix.row(entry)];
                difference[i] += matrix.value(entry) * x[j];
                difference[j] += matrix.value(entry) * x[i];
            }
        }
    }

    private void subtractColumn(double[] column, int[] rows, int diagonal) {
        double product = 0;
        double magnitude = 0;
        for (int r = diagonal; r < rows.length; r++) {
            product += column[r] * x[rows[r]];
            magnitude += Math.abs(column[r]) * x[rows[r]];
        }
        for (int r = diagonal; r < rows.length; r++) {
            difference[rows[r]] -= column[r] * product;
            scale[rows[r]] += Math.abs(column[r]) * magnitude;
        }
        logDeterminant += 2 * Math.log(column[diagonal]);
    }

    double logDeterminant() {
        return logDeterminant;
    }

    /** Returns the largest relative difference in any row, or NaN. */
    double largest() {
        double largest = 0;
        for (int row = 0; row < order; row++) largest = Math.max(largest, Math.abs(difference[row]) / scale[row]);
        return largest;
    }

    /** Tells whether rounding, in the factorisation and in this check, can account for the difference. */
    boolean isSmall() {
        return largest() <= 4 * Math.ulp(1.0) * (order + 2) && Double.isFinite(logDeterminant);
    }
}
