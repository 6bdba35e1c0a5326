package io.pagewire.bench.members;

import java.util.function.UnaryOperator;

/** The private grids of one of two processes, which swap their edge rows before each step. */
public final class HaloGrids extends ArrayGrids {
    private final int rank;
    private final UnaryOperator<double[]> swap;
    private final double[] edge;

    /** Takes what sends a copy of a row to the other process, and returns the row that it sent in turn. */
    public HaloGrids(int size, int rank, UnaryOperator<double[]> swap) {
        super(size);
        this.rank = rank;
        this.swap = swap;
        edge = new double[size];
    }

    @Override
    public void relax(int fromSide, int firstRow, int endRow) {
        getRow(fromSide, rank == 0 ? endRow - 1 : firstRow, edge);
        setRow(fromSide, rank == 0 ? endRow : firstRow - 1, swap.apply(edge));
        super.relax(fromSide, firstRow, endRow);
    }

    @Override
    public boolean needsBarrier() {
        return false;
    }
}
