package io.pagewire.apps.kernels.splash.cholesky;

import java.util.Arrays;

/**
 * The tree in which a column's parent is the first row below the diagonal that the factor has in it. A column depends
 * on its descendants alone. Columns are renumbered in postorder, which keeps the fill and makes each subtree a run.
 * Everything here takes time nearly linear in the matrix, however large the factor is.
 */
final class EliminationTree {
    static final int NONE = -1;

    private final int[] positions;
    private final SparseMatrix matrix;
    private final int[] parents;
    private final int[] sizes;
    private final int[] counts;

    /** Takes each row's place in an order of elimination. */
    EliminationTree(SparseMatrix original, int[] ordering) {
        int order = original.order();
        int[] unsorted = parents(original.permuted(ordering).neighbours());
        int[] postorder = postorder(unsorted);
        positions = Arrays.stream(ordering).map(column -> postorder[column]).toArray();
        matrix = original.permuted(positions);
        parents = new int[order];
        for (int column = 0; column < order; column++) {
            parents[postorder[column]] = unsorted[column] == NONE ? NONE : postorder[unsorted[column]];
        }
        sizes = sizes(parents);
        counts = counts(matrix, parents);
    }

    /** Returns the column that each row of the original matrix has become. */
    int[] positions() {
        return positions;
    }

    /** Returns the matrix in the final order. */
    SparseMatrix matrix() {
        return matrix;
    }

    int parent(int column) {
        return parents[column];
    }

    /** Returns the number of columns in a column's subtree, with itself. */
    int size(int column) {
        return sizes[column];
    }

    /** Returns the number of entries in a column of the factor, with its diagonal. */
    int count(int column) {
        return counts[column];
    }

    long factorEntries() {
        return Arrays.stream(counts).asLongStream().sum();
    }

    /** Liu's algorithm: each row adopts the roots of the trees that its earlier neighbours are in. */
    private static int[] parents(int[][] neighbours) {
        int[] parents = filled(neighbours.length, NONE);
        int[] ancestors = filled(neighbours.length, NONE);
        for (int row = 0; row < neighbours.length; row++) {
            for (int column : neighbours[row]) {
                int root = column < row ? root(ancestors, column) : row;
                if (root != row) {
                    parents[root] = row;
                    ancestors[root] = row;
                }
            }
        }
        return parents;
    }

    /** Follows the links to their end, and halves the path for the next time. */
    private static int root(int[] ancestors, int start) {
        int column = start;
        while (ancestors[column] != NONE) {
            int above = ancestors[ancestors[column]];
            if (above != NONE) ancestors[column] = above;
            column = ancestors[column];
        }
        return column;
    }

    private static int[] sizes(int[] parents) {
        return sumOverSubtrees(filled(parents.length, 1), parents);
    }

    /** Works from the roots down: each subtree takes the last free numbers of its parent's run. */
    private static int[] postorder(int[] parents) {
        int order = parents.length;
        int[] sizes = sizes(parents);
        int[] numbers = new int[order];
        int[] lastFree = filled(order + 1, order - 1);
        for (int column = order - 1; column >= 0; column--) {
            int parent = parents[column] == NONE ? order : parents[column];
            numbers[column] = lastFree[parent];
            lastFree[parent] -= sizes[column];
            lastFree[column] = numbers[column] - 1;
        }
        return numbers;
    }

    /**
     * Gilbert, Ng and Peyton's count. A row of the factor is the union of the paths from the row's entries up to its
     * diagonal. So each entry adds one, each meeting of two consecutive paths takes one away, as does the diagonal's
     * parent, and a column's count is the sum over its subtree.
     */
    private static int[] counts(SparseMatrix matrix, int[] parents) {
        int order = parents.length;
        int[] changes = new int[order];
        int[] lastEntries = filled(order, NONE);
        int[] ancestors = filled(order, NONE);
        for (int column = 0; column < order; column++) {
            if (lastEntries[column] == NONE) changes[column]++;
            for (int entry = matrix.start(column); entry < matrix.start(column + 1); entry++) {
                int row = matrix.row(entry);
                changes[column]++;
                if (lastEntries[row] != NONE) changes[root(ancestors, lastEntries[row])]--;
                lastEntries[row] = column;
            }
            if (parents[column] != NONE) changes[parents[column]]--;
            ancestors[column] = parents[column];
        }
        return sumOverSubtrees(changes, parents);
    }

    private static int[] sumOverSubtrees(int[] values, int[] parents) {
        for (int column = 0; column < parents.length; column++) {
            if (parents[column] != NONE) values[parents[column]] += values[column];
        }
        return values;
    }

    private static int[] filled(int length, int value) {
        int[] array = new int[length];
        Arrays.fill(array, value);
        return array;
    }
}
