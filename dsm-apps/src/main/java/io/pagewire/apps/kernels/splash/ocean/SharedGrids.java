package io.pagewire.apps.kernels.splash.ocean;

import io.pagewire.DoubleSpan;
import io.pagewire.Dsm;
import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;

/**
 * Grids in shared arrays, row after row. A span that is read with its neighbours starts one row before the band. While
 * a worker relaxes one colour in place, others read only the other colour, so they share pages but never an element.
 */
record SharedGrids(Dsm dsm) implements Grids<SharedDoubleArray> {
    @Override
    public SharedDoubleArray open(String name, int width) {
        return dsm.doubleArray("ocean." + name, (long) width * width);
    }

    @Override
    public double[] row(SharedDoubleArray grid, int row, double[] buffer) {
        grid.get((long) row * buffer.length, buffer, 0, buffer.length);
        return buffer;
    }

    @Override
    public void setRow(SharedDoubleArray grid, int row, double[] values) {
        grid.set((long) row * values.length, values, 0, values.length);
    }

    @Override
    public void relax(Level level, SharedDoubleArray solution, SharedDoubleArray source, int colour, Range rows) {
        if (rows.length() == 0) return;
        int width = level.width();
        try (DoubleSpan in = read(solution, width, rows, 1);
                DoubleSpan sources = read(source, width, rows, 0);
                DoubleSpan out = write(solution, width, rows)) {
            for (int row = 0; row < rows.length(); row++) {
                int first = row * width + Level.firstColumn((int) rows.from() + row, colour);
                relaxRow(in, sources, out, first, (row + 1) * width - 1, width, 1 / level.centre());
            }
        }
    }

    private static void relaxRow(
            DoubleSpan in, DoubleSpan sources, DoubleSpan out, int first, int end, int width, double share) {
        // The compiler cannot tell that the store leaves the eastern neighbour, the next western one, as it was.
        double west = in.get(first + width - 1);
        for (int i = first; i < end; i += 2) {
            double east = in.get(i + width + 1);
            out.set(i, share * ((in.get(i) + in.get(i + 2 * width)) + (west + east) - sources.get(i)));
            west = east;
        }
    }

    @Override
    public double largestResidual(Level level, SharedDoubleArray solution, SharedDoubleArray source, Range rows) {
        if (rows.length() == 0) return 0;
        int width = level.width();
        double largest = 0;
        try (DoubleSpan in = read(solution, width, rows, 1);
                DoubleSpan sources = read(source, width, rows, 0)) {
            for (int row = 0; row < rows.length(); row++) {
                int first = row * width + Level.firstColumn((int) rows.from() + row, Level.RED);
                largest = Math.max(largest, largestInRow(level, in, sources, first, (row + 1) * width - 1));
            }
        }
        return largest;
    }

    private static double largestInRow(Level level, DoubleSpan in, DoubleSpan sources, int first, int end) {
        int width = level.width();
        double largest = 0;
        for (int i = first; i < end; i += 2) {
            double residual = Math.abs(residual(level, in, sources, i, width));
            if (residual > largest) largest = residual;
        }
        return largest;
    }

    @Override
    public void restrict(
            Level level,
            SharedDoubleArray solution,
            SharedDoubleArray source,
            SharedDoubleArray correction,
            SharedDoubleArray coarseSource,
            Range rows) {
        if (rows.length() == 0) return;
        int width = level.coarser().width();
        Range fineRows = new Range(2 * rows.from(), 2 * rows.to() - 1);
        try (DoubleSpan in = read(solution, level.width(), fineRows, 1);
                DoubleSpan sources = read(source, level.width(), fineRows, 0);
                DoubleSpan out = write(coarseSource, width, rows)) {
            for (int row = 0; row < rows.length(); row++) {
                restrictRow(level, in, sources, 2 * row * level.width(), out, row * width);
            }
        }
        correction.fill(rows.from() * width, rows.length() * width, 0);
    }

    private static void restrictRow(Level level, DoubleSpan in, DoubleSpan sources, int from, DoubleSpan out, int to) {
        int cells = level.cells() / 2;
        int width = level.width();
        for (int i = 1; i < cells; i++) out.set(to + i, 2 * residual(level, in, sources, from + 2 * i, width));
    }

    @Override
    public void correct(Level level, SharedDoubleArray solution, SharedDoubleArray correction, Range rows) {
        if (rows.length() == 0) return;
        int width = level.coarser().width();
        int first = (int) rows.from();
        try (DoubleSpan in = read(correction, width, new Range(first / 2, rows.to() / 2 + 1), 0);
                DoubleSpan out = write(solution, level.width(), rows)) {
            for (int row = first; row < rows.to(); row++) {
                // A black point lies between two coarse points of one row or, in an odd row, of one column.
                int odd = row % 2;
                int from = (row / 2 - first / 2) * width + odd;
                int to = (row - first) * level.width() + 1 + odd;
                correctRow(in, from, odd == 0 ? 1 : width, out, to, width - 1 - odd);
            }
        }
    }

    private static void correctRow(DoubleSpan in, int from, int apart, DoubleSpan out, int to, int count) {
        for (int i = 0; i < count; i++) {
            out.set(to + 2 * i, out.get(to + 2 * i) + 0.5 * (in.get(from + i) + in.get(from + apart + i)));
        }
    }

    private static double residual(Level level, DoubleSpan in, DoubleSpan sources, int i, int width) {
        return level.residual(sources.get(i), in.get(i + width), neighbours(in, i + width, width));
    }

    private static double neighbours(DoubleSpan in, int i, int width) {
        return (in.get(i - width) + in.get(i + width)) + (in.get(i - 1) + in.get(i + 1));
    }

    private static DoubleSpan read(SharedDoubleArray grid, int width, Range rows, int margin) {
        return grid.read((rows.from() - margin) * width, ((int) rows.length() + 2 * margin) * width);
    }

    private static DoubleSpan write(SharedDoubleArray grid, int width, Range rows) {
        return grid.write(rows.from() * width, (int) rows.length() * width);
    }
}
