package io.pagewire.apps.kernels.splash.ocean;

import io.pagewire.Range;
import java.util.Arrays;

/** Grids in ordinary arrays. */
final class PlainGrids implements Grids<double[][]> {
    @Override
    public double[][] open(String name, int width) {
        return new double[width][width];
    }

    @Override
    public double[] row(double[][] grid, int row, double[] buffer) {
        return grid[row];
    }

    @Override
    public void setRow(double[][] grid, int row, double[] values) {
        if (values != grid[row]) System.arraycopy(values, 0, grid[row], 0, values.length);
    }

    @Override
    public void relax(Level level, double[][] solution, double[][] source, int colour, Range rows) {
        for (int row = (int) rows.from(); row < rows.to(); row++) {
            int first = Level.firstColumn(row, colour);
            relaxRow(solution[row - 1], solution[row], solution[row + 1], source[row], first, 1 / level.centre());
        }
    }

    private static void relaxRow(
            double[] south, double[] row, double[] north, double[] source, int first, double share) {
        double west = row[first - 1];
        for (int i = first; i < row.length - 1; i += 2) {
            double east = row[i + 1];
            row[i] = share * ((south[i] + north[i]) + (west + east) - source[i]);
            west = east;
        }
    }

    @Override
    public double largestResidual(Level level, double[][] solution, double[][] source, Range rows) {
        double largest = 0;
        for (int row = (int) rows.from(); row < rows.to(); row++) {
            largest = Math.max(largest, largestInRow(level, solution, source[row], row));
        }
        return largest;
    }

    private static double largestInRow(Level level, double[][] solution, double[] source, int row) {
        double[] south = solution[row - 1];
        double[] points = solution[row];
        double[] north = solution[row + 1];
        double largest = 0;
        for (int i = Level.firstColumn(row, Level.RED); i < points.length - 1; i += 2) {
            double residual = Math.abs(level.residual(source[i], points[i], neighbours(south, points, north, i)));
            if (residual > largest) largest = residual;
        }
        return largest;
    }

    @Override
    public void restrict(
            Level level, double[][] solution, double[][] source, double[][] correction, double[][] coarse, Range rows) {
        for (int row = (int) rows.from(); row < rows.to(); row++) {
            restrictRow(level, solution, source[2 * row], 2 * row, coarse[row]);
            Arrays.fill(correction[row], 0);
        }
    }

    private static void restrictRow(Level level, double[][] solution, double[] source, int row, double[] coarse) {
        double[] south = solution[row - 1];
        double[] points = solution[row];
        double[] north = solution[row + 1];
        for (int i = 1; i < coarse.length - 1; i++) {
            coarse[i] = 2 * level.residual(source[2 * i], points[2 * i], neighbours(south, points, north, 2 * i));
        }
    }

    @Override
    public void correct(Level level, double[][] solution, double[][] correction, Range rows) {
        for (int row = (int) rows.from(); row < rows.to(); row++) {
            correctRow(solution[row], correction[row / 2], correction[(row + 1) / 2], row % 2);
        }
    }

    private static void correctRow(double[] points, double[] south, double[] north, int odd) {
        for (int i = 1; i < south.length - odd; i++) points[2 * i - 1 + odd] += 0.5 * (south[i - 1 + odd] + north[i]);
    }

    private static double neighbours(double[] south, double[] row, double[] north, int i) {
        return (south[i] + north[i]) + (row[i - 1] + row[i + 1]);
    }
}
