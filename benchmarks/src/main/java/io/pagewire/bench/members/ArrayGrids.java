package io.pagewire.bench.members;

/** Grids in flat Java arrays. */
public class ArrayGrids implements Grids {
    private final int size;
    private final double[][] sides;

    public ArrayGrids(int size) {
        this.size = size;
        sides = new double[2][size * size];
    }

    @Override
    public void setRow(int side, int row, double[] values) {
        System.arraycopy(values, 0, sides[side], row * size, size);
    }

    @Override
    public void getRow(int side, int row, double[] into) {
        System.arraycopy(sides[side], row * size, into, 0, size);
    }

    @Override
    public void relax(int fromSide, int firstRow, int endRow) {
        for (int row = firstRow; row < endRow; row++) relaxRow(sides[fromSide], sides[1 - fromSide], row * size, size);
    }

    private static void relaxRow(double[] in, double[] out, int start, int width) {
        for (int cell = start + 1; cell < start + width - 1; cell++) {
            out[cell] = Grids.mean(in[cell - width], in[cell + width], in[cell - 1], in[cell + 1]);
        }
    }
}
