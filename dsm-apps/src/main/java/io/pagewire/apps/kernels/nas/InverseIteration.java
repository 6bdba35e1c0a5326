package io.pagewire.apps.kernels.nas;

import io.pagewire.Reduction;
import io.pagewire.Worker;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** CG's arithmetic on one band of the matrix's rows, and on the same part of each vector. */
final class InverseIteration {
    private static final int GRADIENT_STEPS = 25;

    private final SparseRows rows;
    private final double shift;
    private final Worker worker;
    private final UnaryOperator<double[]> whole;
    private final double[] x;
    private double zeta = Double.NaN;
    private double residual = Double.NaN;

    /** Takes a collective that returns the vector which all bands' parts make up. A sum comes between any two calls. */
    InverseIteration(SparseRows rows, double shift, Worker worker, UnaryOperator<double[]> whole) {
        this.rows = rows;
        this.shift = shift;
        this.worker = worker;
        this.whole = whole;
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
        rows.multiply(whole.apply(y), error);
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
            rows.multiply(whole.apply(p), q);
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
        return worker.allReduce(partOfDot(a, b), Reduction.SUM);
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
