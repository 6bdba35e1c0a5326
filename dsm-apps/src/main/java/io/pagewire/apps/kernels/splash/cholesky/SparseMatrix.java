package io.pagewire.apps.kernels.splash.cholesky;

import java.util.Arrays;

/**
 * A symmetric matrix, which never changes: its diagonal, and the entries below it column by column. Column {@code j}
 * has the entries from {@code start(j)} up to {@code start(j + 1)}.
 */
final class SparseMatrix {
    private final double[] diagonal;
    private final int[] starts;
    private final int[] rows;
    private final double[] values;

    SparseMatrix(double[] diagonal, int[] starts, int[] rows, double[] values) {
        this.diagonal = diagonal;
        this.starts = starts;
        this.rows = rows;
        this.values = values;
    }

    /** Returns the seven-point Laplacian on a cube of points, with zero on the boundary around it. */
    static SparseMatrix laplacian(int side) {
        int order = side * side * side;
        int[] starts = new int[order + 1];
        int[] rows = new int[3 * side * side * (side - 1)];
        int[] strides = {1, side, side * side};
        int count = 0;
        for (int point = 0; point < order; point++) {
            for (int stride : strides) {
                if (point / stride % side < side - 1) rows[count++] = point + stride;
            }
            starts[point + 1] = count;
        }
        double[] diagonal = new double[order];
        double[] values = new double[count];
        Arrays.fill(diagonal, 6);
        Arrays.fill(values, -1);
        return new SparseMatrix(diagonal, starts, rows, values);
    }

    int order() {
        return diagonal.length;
    }

    /** Counts both triangles. */
    long nonzeros() {
        return order() + 2L * rows.length;
    }

    double diagonal(int column) {
        return diagonal[column];
    }

    int start(int column) {
        return starts[column];
    }

    int row(int entry) {
        return rows[entry];
    }

    double value(int entry) {
        return values[entry];
    }

    /** Returns a hash that is the same in every JVM. */
    long fingerprint() {
        return Arrays.deepHashCode(new Object[] {diagonal, starts, rows, values});
    }

    /** Returns the matrix's graph in new arrays: for each row, the other columns in which it has an entry. */
    int[][] neighbours() {
        int[] counts = new int[order()];
        for (int row : rows) counts[row]++;
        int[][] neighbours = new int[order()][];
        Arrays.setAll(neighbours, column -> new int[counts[column] + starts[column + 1] - starts[column]]);
        Arrays.fill(counts, 0);
        for (int column = 0; column < order(); column++) {
            for (int entry = starts[column]; entry < starts[column + 1]; entry++) {
                int row = rows[entry];
                neighbours[row][counts[row]++] = column;
                neighbours[column][counts[column]++] = row;
            }
        }
        return neighbours;
    }

    /** Returns the matrix in which row and column {@code i} have moved to {@code positions[i]}. */
    SparseMatrix permuted(int[] positions) {
        int[] columns = new int[rows.length];
        int[] newRows = new int[rows.length];
        double[] newDiagonal = new double[order()];
        for (int column = 0; column < order(); column++) {
            newDiagonal[positions[column]] = diagonal[column];
            for (int entry = starts[column]; entry < starts[column + 1]; entry++) {
                columns[entry] = Math.min(positions[column], positions[rows[entry]]);
                newRows[entry] = Math.max(positions[column], positions[rows[entry]]);
            }
        }
        Groups byColumn = new Groups(order(), rows.length, entry -> columns[entry]);
        int[] entries = byColumn.items();
        return new SparseMatrix(
                newDiagonal,
                byColumn.starts(),
                Arrays.stream(entries).map(entry -> newRows[entry]).toArray(),
                Arrays.stream(entries).mapToDouble(entry -> values[entry]).toArray());
    }
}
