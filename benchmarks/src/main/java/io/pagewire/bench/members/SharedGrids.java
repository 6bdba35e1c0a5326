package io.pagewire.bench.members;

import io.pagewire.DoubleSpan;
import io.pagewire.Dsm;
import io.pagewire.SharedDoubleArray;
import java.util.Arrays;

/** Grids in shared arrays. */
public abstract class SharedGrids implements Grids {
    final int size;
    final SharedDoubleArray[] sides = new SharedDoubleArray[2];

    private SharedGrids(Dsm dsm, int size) {
        this.size = size;
        Arrays.setAll(sides, side -> dsm.doubleArray("grid " + size + " " + side, (long) size * size));
    }

    @Override
    public void setRow(int side, int row, double[] values) {
        sides[side].set((long) row * size, values, 0, size);
    }

    @Override
    public void getRow(int side, int row, double[] into) {
        sides[side].get((long) row * size, into, 0, size);
    }

    /** Each step opens a read span over the rows and their halo, and a write span over the rows. */
    static final class Spans extends SharedGrids {
        Spans(Dsm dsm, int size) {
            super(dsm, size);
        }

        @Override
        public void relax(int fromSide, int firstRow, int endRow) {
            int rows = endRow - firstRow;
            try (DoubleSpan in = sides[fromSide].read((firstRow - 1L) * size, (rows + 2) * size);
                    DoubleSpan out = sides[1 - fromSide].write((long) firstRow * size, rows * size)) {
                for (int row = 0; row < rows; row++) relaxRow(in, out, row * size, size);
            }
        }

        /** {@code in} starts one row above {@code out}. */
        private static void relaxRow(DoubleSpan in, DoubleSpan out, int start, int width) {
            for (int cell = start + 1; cell < start + width - 1; cell++) {
                int centre = cell + width;
                out.set(cell, Grids.mean(in.get(cell), in.get(centre + width), in.get(centre - 1), in.get(centre + 1)));
            }
        }
    }

    /** Every cell goes through the array's own {@code get} and {@code set}. */
    public static final class Elements extends SharedGrids {
        public Elements(Dsm dsm, int size) {
            super(dsm, size);
        }

        @Override
        public void relax(int fromSide, int firstRow, int endRow) {
            for (int row = firstRow; row < endRow; row++) {
                relaxRow(sides[fromSide], sides[1 - fromSide], row * size, size);
            }
        }

        private static void relaxRow(SharedDoubleArray in, SharedDoubleArray out, int start, int width) {
            for (int column = 1; column < width - 1; column++) {
                long cell = (long) start + column;
                out.set(
                        cell,
                        Grids.mean(in.get(cell - width), in.get(cell + width), in.get(cell - 1), in.get(cell + 1)));
            }
        }
    }
}
