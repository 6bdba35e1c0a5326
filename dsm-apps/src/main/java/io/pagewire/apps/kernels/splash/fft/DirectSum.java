package io.pagewire.apps.kernels.splash.fft;

import java.util.stream.IntStream;

/** One frequency of the discrete Fourier transform, from its definition. It shares nothing with the fast transform. */
final class DirectSum {
    private final int side;
    private final int frequency;
    private final double[] cos;
    private final double[] sin;
    private double re;
    private double im;

    DirectSum(int side, int frequency) {
        this.side = side;
        this.frequency = frequency;
        cos = IntStream.range(0, side).mapToDouble(i -> Math.cos(angle(i))).toArray();
        sin = IntStream.range(0, side).mapToDouble(i -> Math.sin(angle(i))).toArray();
    }

    /** Adds the terms of one row. Their angles differ from those of row 0 by a constant, which is applied last. */
    void add(int row, double[] points) {
        double rowRe = 0;
        double rowIm = 0;
        for (int i = 0; i < side; i++) {
            rowRe += points[2 * i] * cos[i] - points[2 * i + 1] * sin[i];
            rowIm += points[2 * i] * sin[i] + points[2 * i + 1] * cos[i];
        }
        double turn = angle((long) row * side);
        re += rowRe * Math.cos(turn) - rowIm * Math.sin(turn);
        im += rowRe * Math.sin(turn) + rowIm * Math.cos(turn);
    }

    double distance(double[][] spectrum) {
        double[] row = spectrum[frequency / side];
        int at = 2 * (frequency % side);
        return Math.hypot(row[at] - re, row[at + 1] - im);
    }

    private double angle(long point) {
        long size = (long) side * side;
        return -2 * Math.PI * (double) (point * frequency % size) / (double) size;
    }
}
