package io.pagewire.apps.kernels.splash.cholesky;

import static io.pagewire.apps.kernels.splash.cholesky.EliminationTree.NONE;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * The shape of the factor. A panel is a supernode of limited width: consecutive columns that are stored with the same
 * rows, so that they can be worked on as a dense trapezoid. Its first rows are its own columns.
 *
 * <p>Rows and columns <em>of a panel</em> count from 0 within it. Column {@code c} has the rows from {@code c} on.
 */
final class Panels {
    static final int MAX_WIDTH = 64;

    // A panel may store this many zeros, and this share more, since wider panels are faster.
    private static final int FREE_ZEROS = 32;
    private static final double ZERO_SHARE = 0.125;

    private final EliminationTree tree;
    private final int[] panelOfColumn;
    private final int[] firstColumns;
    private final long[] starts;
    private final int[][] rows;

    /** The fill check is told the number of values to be stored, before anything of that size is allocated. */
    Panels(EliminationTree tree, LongConsumer fillCheck) {
        this.tree = tree;
        panelOfColumn = new int[tree.matrix().order()];
        firstColumns = groupColumns();
        int count = firstColumns.length - 1;
        starts = new long[count + 1];
        for (int panel = 0; panel < count; panel++) {
            starts[panel + 1] = starts[panel] + trapezoid(width(panel), height(panel));
        }
        fillCheck.accept(starts[count]);
        rows = new int[count][];
        findRows();
    }

    /** Lets each column join the panel of its last child, if that has room and gains few zeros. */
    private int[] groupColumns() {
        int order = panelOfColumn.length;
        int[] firsts = new int[order + 1];
        int panel = 0;
        long entries = tree.count(0);
        for (int column = 1; column < order; column++) {
            int width = column - firsts[panel] + 1;
            long stored = trapezoid(width, width - 1 + tree.count(column));
            entries += tree.count(column);
            boolean isSparse = (double) (stored - entries) > FREE_ZEROS + ZERO_SHARE * (double) stored;
            if (tree.parent(column - 1) != column || width > MAX_WIDTH || isSparse) {
                firsts[++panel] = column;
                entries = tree.count(column);
            }
            panelOfColumn[column] = panel;
        }
        firsts[panel + 1] = order;
        return Arrays.copyOf(firsts, panel + 2);
    }

    private static long trapezoid(int width, int height) {
        return (long) width * height - (long) width * (width - 1) / 2;
    }

    /** A panel has the rows of the matrix in its columns, and those that its children pass up. */
    private void findRows() {
        SparseMatrix matrix = tree.matrix();
        Groups children = new Groups(count() + 1, count(), panel -> parent(panel) + 1);
        RowSet set = new RowSet(matrix.order());
        for (int panel = 0; panel < count(); panel++) {
            for (int column = first(panel); column < first(panel + 1); column++) {
                set.add(column);
                for (int entry = matrix.start(column); entry < matrix.start(column + 1); entry++) {
                    set.add(matrix.row(entry));
                }
            }
            for (int child : children.of(panel + 1)) {
                for (int i = width(child); i < rows[child].length; i++) set.add(rows[child][i]);
            }
            rows[panel] = set.drain();
        }
    }

    private static final class RowSet {
        private final boolean[] contains;
        private final int[] rows;
        private int size;

        RowSet(int order) {
            contains = new boolean[order];
            rows = new int[order];
        }

        void add(int row) {
            if (!contains[row]) rows[size++] = row;
            contains[row] = true;
        }

        int[] drain() {
            int[] sorted = Arrays.copyOf(rows, size);
            Arrays.sort(sorted);
            for (int row : sorted) contains[row] = false;
            size = 0;
            return sorted;
        }
    }

    EliminationTree tree() {
        return tree;
    }

    int count() {
        return firstColumns.length - 1;
    }

    /** Returns the panel that holds a column of the matrix. */
    int of(int column) {
        return panelOfColumn[column];
    }

    /** Returns the column of the matrix at which a panel begins. */
    int first(int panel) {
        return firstColumns[panel];
    }

    int width(int panel) {
        return firstColumns[panel + 1] - firstColumns[panel];
    }

    int height(int panel) {
        return width(panel) - 1 + tree.count(last(panel));
    }

    private int last(int panel) {
        return firstColumns[panel + 1] - 1;
    }

    /** Returns the rows of the matrix that a panel has, in rising order. */
    int[] rows(int panel) {
        return rows[panel];
    }

    /** Returns the first panel that this one updates, or {@link EliminationTree#NONE}. */
    int parent(int panel) {
        int column = tree.parent(last(panel));
        return column == NONE ? NONE : of(column);
    }

    /** Returns where a panel's subtree begins. It ends with the panel. */
    int firstDescendant(int panel) {
        return of(last(panel) + 1 - tree.size(last(panel)));
    }

    /**
     * A panel updates each panel whose columns are among its rows. Given the first of its rows that belongs to one such
     * target, this returns the first that belongs to the next, or the height.
     */
    int nextTarget(int panel, int row) {
        int[] all = rows[panel];
        int end = first(of(all[row]) + 1);
        int next = row + 1;
        while (next < all.length && all[next] < end) next++;
        return next;
    }

    /** Returns the panels that this one updates, in rising order. */
    int[] targets(int panel) {
        int[] targets = new int[height(panel) - width(panel)];
        int count = 0;
        for (int row = width(panel); row < height(panel); row = nextTarget(panel, row)) {
            targets[count++] = of(rows[panel][row]);
        }
        return Arrays.copyOf(targets, count);
    }

    /** Returns the index of a column's diagonal when all columns lie end to end. The column may be the width. */
    long start(int panel, int column) {
        return starts[panel] + trapezoid(column, rows[panel].length);
    }

    /** Returns the length of all columns together. */
    long storedValues() {
        return starts[count()];
    }
}
