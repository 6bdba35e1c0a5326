package io.pagewire.apps.kernels.splash.lu;

/** The arithmetic of LU on square blocks. Each row is an array of its own, since HotSpot vectorises only then. */
final class Blocks {
    private Blocks() {}

    /** Replaces a block by its factors: U, and below the diagonal L, whose diagonal of ones is left out. */
    static void factor(double[][] block) {
        for (int row = 1; row < block.length; row++) eliminate(block[row], block, row);
    }

    /** Turns a block below a factored diagonal block into its part of L. */
    static void solveBelow(double[][] diagonal, double[][] block) {
        for (double[] row : block) eliminate(row, diagonal, row.length);
    }

    /** Turns a block to the right of a factored diagonal block into its part of U. */
    static void solveRight(double[][] diagonal, double[][] block) {
        for (int row = 1; row < block.length; row++) subtractRows(block[row], diagonal[row], block, row);
    }

    static void subtractProduct(double[][] block, double[][] lower, double[][] upper) {
        for (int row = 0; row < block.length; row++) subtractRows(block[row], lower[row], upper, upper.length);
    }

    /** Clears a row's first columns with the rows of U, and leaves the multipliers in their place. */
    private static void eliminate(double[] row, double[][] upper, int columns) {
        for (int pivot = 0; pivot < columns; pivot++) {
            row[pivot] /= upper[pivot][pivot];
            subtractRow(row, row[pivot], upper[pivot], pivot + 1);
        }
    }

    /** Subtracts multiples of the first rows, four at a time, so that the target is loaded and stored less often. */
    private static void subtractRows(double[] target, double[] factors, double[][] rows, int count) {
        int row = 0;
        for (; row + 4 <= count; row += 4) subtractFourRows(target, factors, rows, row);
        for (; row < count; row++) subtractRow(target, factors[row], rows[row], 0);
    }

    private static void subtractFourRows(double[] target, double[] factors, double[][] rows, int first) {
        double a = factors[first];
        double b = factors[first + 1];
        double c = factors[first + 2];
        double d = factors[first + 3];
        double[] rowA = rows[first];
        double[] rowB = rows[first + 1];
        double[] rowC = rows[first + 2];
        double[] rowD = rows[first + 3];
        for (int i = 0; i < target.length; i++) target[i] -= (a * rowA[i] + b * rowB[i]) + (c * rowC[i] + d * rowD[i]);
    }

    private static void subtractRow(double[] target, double factor, double[] row, int from) {
        for (int i = from; i < target.length; i++) target[i] -= factor * row[i];
    }
}
