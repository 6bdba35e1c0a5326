package io.pagewire.apps.kernels.splash.ocean;

import io.pagewire.Range;

/**
 * Grids of type {@code G}, and multigrid's sweeps over a band of their inner rows. Every sweep but {@link #relax} comes
 * after a black one, which leaves residuals at red points only.
 */
interface Grids<G> {
    /** Returns a grid of zeros with this many points along each side. */
    G open(String name, int width);

    /** Returns a row, either in place or copied to the buffer, which is as long as a row. */
    double[] row(G grid, int row, double[] buffer);

    void setRow(G grid, int row, double[] values);

    /** Makes the points of one colour satisfy the equation. */
    void relax(Level level, G solution, G source, int colour, Range rows);

    double largestResidual(Level level, G solution, G source, Range rows);

    /**
     * Makes the residual the coarser grid's source, by half weighting, and clears the correction. The rows are those of
     * the coarser grid. Its doubled spacing scales the source by four.
     */
    void restrict(Level level, G solution, G source, G correction, G coarseSource, Range rows);

    /** Adds the interpolated correction to the black points. The red ones are about to be relaxed anyway. */
    void correct(Level level, G solution, G correction, Range rows);
}
