package io.pagewire.bench.members;

/** The stencil's two square grids in one style of access. A step reads one side, 0 or 1, and writes the other. */
public interface Grids {
    void setRow(int side, int row, double[] values);

    void getRow(int side, int row, double[] into);

    /** Takes one step on the inner cells of the rows from {@code firstRow} up to {@code endRow}. */
    void relax(int fromSide, int firstRow, int endRow);

    /** Returns whether steps need a barrier between them. Grids that exchange their edges keep in step by that. */
    default boolean needsBarrier() {
        return true;
    }

    static double mean(double up, double down, double left, double right) {
        return 0.25 * ((up + down) + (left + right));
    }
}
