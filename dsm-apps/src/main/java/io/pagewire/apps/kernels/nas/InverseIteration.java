package io.pagewire.apps.kernels.nas;

import java.util.Arrays;

/** CG's arithmetic on one band of the matrix's rows, and on the same part of each vector. */
final class InverseIteration {
    private static final int GRADIENT_STEPS = 25;

    /** What a band needs from the others. All bands make the same calls, with a sum between any two vectors. */
    interface Exchange {
        /** For a band that is the whole matrix. */
        Exchange ALONE = new Exchange() {
            @Override
            public double sum(double part) {
                return part;
            }

            @Override
            public double[] whole(double[] part) {
                return part;
            }
        };

        double sum(double part);

        /** Returns the vector that all bands' parts make up. It is valid until the next call. */
        double[] whole(double[] part);
    }

    private final SparseRows rows;
    private final double shift;
    private final Exchange exchange;
    private final double[] x;
    private double zeta = Double.NaN;
    private double residual = Double.NaN;

    InverseIteration(SparseRows rows, double shift, Exchange exchange) {
        this.rows = rows;
        this.shift = shift;
        this.exchange = exchange;
        x = new double[rows.count()];
        Arrays.fill(x, 1);
    }

    /** Returns the latest estimate of the eigenvalue. */
    double zeta() {
        return zeta;
    }

    /** Returns the length of x - A y after the latest solve. */
    double residual() {
        return residual;
    }

    void step() {
        double[] y = solve();
        double[] error = new double[x.length];
        rows.multiply(exchange.whole(y), error);
        addMultiple(error, -1, x, error);
        residual = Math.sqrt(dot(error, error));
        zeta = shift + 1 / dot(x, y);
        double length = Math.sqrt(dot(y, y));
        Arrays.setAll(x, i -> y[i] / length);
    }

    /** Approaches the solution of A y = x by a fixed number of conjugate-gradient steps. */
    private double[] solve() {
        double[] y = new double[x.length];
        double[] q = new double[x.length];
        double[] r = x.clone();
        double[] p = x.clone();
        double sigma = dot(r, r);
        for (int step = 0; step < GRADIENT_STEPS; step++) {
            rows.multiply(exchange.whole(p), q);
            double alpha = sigma / dot(p, q);
            addMultiple(y, alpha, p, y);
            addMultiple(r, -alpha, q, r);
            double previous = sigma;
            sigma = dot(r, r);
            addMultiple(r, sigma / previous, p, p);
        }
        return y;
    }

    private double dot(double[] a, double[] b) {
        return exchange.sum(partOfDot(a, b));
    }

    private static double partOfDot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) sum += a[i] * b[i];
        return sum;
    }

    private static void addMultiple(double[] a, double factor, double[] b, double[] result) {
        for (int i = 0; i < result.length; i++) result[i] = a[i] + factor * b[i];
    }
}
