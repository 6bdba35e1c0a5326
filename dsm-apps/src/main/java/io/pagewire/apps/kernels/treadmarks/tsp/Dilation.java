package io.pagewire.apps.kernels.treadmarks.tsp;

import java.util.Arrays;

/**
 * The metric of Shor's r-algorithm. Plain subgradient steps zigzag across a ridge, and on clustered or collinear cities
 * they stall far below the best bound. Shrinking space along each change of subgradient turns the steps along the
 * ridge.
 */
final class Dilation {
    private static final double SHRINK = 1.0 / 3;

    /** The axes of the changed space, in the original one. */
    private final double[][] axes;

    private final double[] gradient;
    private final double[] change;
    private final double[] stretched;
    private final double[] direction;
    private final int[] nonZero;

    Dilation(int size) {
        axes = new double[size][size];
        gradient = new double[size];
        change = new double[size];
        stretched = new double[size];
        direction = new double[size];
        nonZero = new int[size];
    }

    /** Starts again from the plain metric, and returns the first direction. */
    double[] start(int[] subgradient) {
        for (int axis = 0; axis < axes.length; axis++) {
            Arrays.fill(axes[axis], 0);
            axes[axis][axis] = 1;
            gradient[axis] = subgradient[axis];
        }
        return combine(gradient, direction);
    }

    /** Takes in the subgradient at the end of a line search, and returns the next direction. */
    double[] turn(int[] subgradient) {
        int count = 0;
        for (int i = 0; i < subgradient.length; i++) {
            if (subgradient[i] != 0) nonZero[count++] = i;
        }
        for (int axis = 0; axis < axes.length; axis++) {
            double sum = 0;
            for (int i = 0; i < count; i++) sum += axes[axis][nonZero[i]] * subgradient[nonZero[i]];
            change[axis] = sum - gradient[axis];
            gradient[axis] = sum;
        }
        double norm = Math.sqrt(dot(change, change));
        if (norm > 0) {
            combine(change, stretched);
            double factor = (SHRINK - 1) / norm;
            for (int axis = 0; axis < axes.length; axis++) addTo(axes[axis], factor * change[axis], stretched);
            addTo(gradient, factor * dot(change, gradient) / norm, change);
        }
        return combine(gradient, direction);
    }

    /** Scales a vector of the changed space to length one, and expresses it in the original space. */
    private double[] combine(double[] vector, double[] into) {
        Arrays.fill(into, 0);
        double norm = Math.sqrt(dot(vector, vector));
        if (norm == 0) return into;
        for (int axis = 0; axis < axes.length; axis++) addTo(into, vector[axis] / norm, axes[axis]);
        return into;
    }

    private static void addTo(double[] sum, double factor, double[] vector) {
        for (int i = 0; i < sum.length; i++) sum[i] += factor * vector[i];
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) sum += a[i] * b[i];
        return sum;
    }
}
