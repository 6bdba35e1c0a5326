package io.pagewire.apps.kernels.splash.ocean;

/**
 * The equation that multigrid solves on one square grid: at each inner point, the four neighbours less {@code centre}
 * times the point equal the source. Points on the edge stay zero. A point is red if its row and column add up to an
 * even number, so all its neighbours are black.
 *
 * @param cells the grid has one point more than this along each side
 */
record Level(int cells, double centre) {
    static final int RED = 0;
    static final int BLACK = 1;

    static int firstColumn(int row, int colour) {
        return 2 - (row + colour) % 2;
    }

    int width() {
        return cells + 1;
    }

    /** What the centre has beyond the Laplacian's 4 grows with the square of the spacing. */
    Level coarser() {
        return new Level(cells / 2, 4 + 4 * (centre - 4));
    }

    double residual(double source, double point, double neighbours) {
        return source - (neighbours - centre * point);
    }
}
