package io.pagewire.apps.kernels.splash.cholesky;

/** Where the panels' values are kept. They start as the matrix, and become its factor in place. */
interface Factor {
    /** Makes {@code columns[c][r]} a panel's value in column c and row r. The caller reuses the arrays that it gets. */
    void load(int panel, double[][] columns);

    /** Keeps the changes to columns that {@link #load} gave. */
    void store(int panel, double[][] columns);

    /**
     * Adds an update to a panel. For each {@code c} from {@code from} up to {@code to}, and each {@code r} from {@code
     * c} up to {@code height}, {@code update[c - from][r]} goes to column {@code places[c]} and row {@code places[r]}.
     */
    void add(int panel, double[][] update, int[] places, int from, int to, int height);
}
