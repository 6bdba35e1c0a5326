package io.pagewire.apps.kernels.splash.cholesky;

import io.pagewire.apps.kernels.input.Text;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Families of seeded matrices, with trees of very different shapes. Each is a graph's Laplacian plus a shift. */
enum Pattern {
    DIAGONAL,
    CHAIN,
    ARROW,
    HUBS,
    BINARY_TREE,
    BLOCKS,
    GRID,
    RANDOM,
    DENSE;

    @FunctionalInterface
    private interface Edges {
        void add(int row, int column);
    }

    /** The matrix is positive definite if the shift is positive, and singular if it is zero. */
    SparseMatrix matrix(int order, double shift) {
        SplittableRandom random = new SplittableRandom(order);
        Entries entries = new Entries(new Text(Path.of(name()), 1, ""), order, false);
        double[] diagonal = new double[order];
        Arrays.fill(diagonal, shift);
        Edges edges = (row, column) -> {
            if (column < 0) return;
            double weight = random.nextDouble(0.5, 2);
            entries.add(row, column, -weight, 1);
            diagonal[row] += weight;
            diagonal[column] += weight;
        };
        for (int row = 1; row < order; row++) connect(row, (int) Math.sqrt(order), random, edges);
        for (int row = 0; row < order; row++) entries.add(row, row, diagonal[row], 1);
        return entries.assemble().matrix();
    }

    private void connect(int row, int side, SplittableRandom random, Edges edges) {
        int[] columns = switch (this) {
            case DIAGONAL -> new int[0];
            case CHAIN -> new int[] {row - 1};
            case ARROW -> new int[] {0};
            case HUBS -> new int[] {row <= side / 8 ? row - 1 : row % (side / 8 + 1)};
            case BINARY_TREE -> new int[] {(row - 1) / 2};
            case BLOCKS -> IntStream.range(row - row % 7, row).toArray();
            case GRID -> new int[] {row % side == 0 ? -1 : row - 1, row - side};
            case RANDOM -> random.ints(3, 0, row).toArray();
            case DENSE -> IntStream.range(0, row).toArray();
        };
        for (int column : columns) edges.add(row, column);
    }

    /** Returns a matrix as the text of a file. */
    static String text(SparseMatrix matrix) {
        int order = matrix.order();
        StringBuilder text = new StringBuilder(Banner.EXAMPLE + "\n");
        text.append(order + " " + order + " " + (order + matrix.start(order)) + "\n");
        for (int column = 0; column < order; column++) {
            text.append((column + 1) + " " + (column + 1) + " " + matrix.diagonal(column) + "\n");
            for (int entry = matrix.start(column); entry < matrix.start(column + 1); entry++) {
                text.append((matrix.row(entry) + 1) + " " + (column + 1) + " " + matrix.value(entry) + "\n");
            }
        }
        return text.toString();
    }

    /** Returns a matrix with both triangles written out. */
    static double[][] dense(SparseMatrix matrix) {
        double[][] dense = new double[matrix.order()][matrix.order()];
        for (int column = 0; column < dense.length; column++) {
            dense[column][column] = matrix.diagonal(column);
            for (int entry = matrix.start(column); entry < matrix.start(column + 1); entry++) {
                dense[matrix.row(entry)][column] = matrix.value(entry);
                dense[column][matrix.row(entry)] = matrix.value(entry);
            }
        }
        return dense;
    }
}
