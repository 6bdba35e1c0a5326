package io.pagewire.apps.kernels.treadmarks.tsp;

/**
 * The layouts of an {@code EDGE_WEIGHT_SECTION}. In a symmetric matrix, one triangle by columns is the other triangle
 * by rows, so each is described by what it lists of a row.
 */
enum MatrixFormat {
    FULL_MATRIX(true, true, true),
    UPPER_ROW(false, false, true),
    LOWER_ROW(true, false, false),
    UPPER_DIAG_ROW(false, true, true),
    LOWER_DIAG_ROW(true, true, false),
    UPPER_COL(true, false, false),
    LOWER_COL(false, false, true),
    UPPER_DIAG_COL(true, true, false),
    LOWER_DIAG_COL(false, true, true);

    private final boolean left;
    private final boolean diagonal;
    private final boolean right;

    MatrixFormat(boolean left, boolean diagonal, boolean right) {
        this.left = left;
        this.diagonal = diagonal;
        this.right = right;
    }

    boolean lists(int row, int column) {
        if (row == column) return diagonal;
        return column < row ? left : right;
    }

    /** Returns how many numbers the section holds. */
    int count(int cities) {
        int triangle = cities * (cities - 1) / 2;
        return (left ? triangle : 0) + (diagonal ? cities : 0) + (right ? triangle : 0);
    }
}
