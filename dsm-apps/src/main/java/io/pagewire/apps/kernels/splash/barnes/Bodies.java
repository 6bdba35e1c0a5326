package io.pagewire.apps.kernels.splash.barnes;

import io.pagewire.Dsm;

/**
 * Bodies of equal mass, in units that make their total mass and the constant of gravity 1.
 *
 * @param points x, y, z, and the interactions that the body's last force cost
 * @param motions the velocity and the acceleration
 */
record Bodies(int count, Table<double[]> points, Table<double[]> motions) {
    static final int POINT = 4;
    static final int COST = 3;
    static final int MOTION = 6;
    static final int ACCELERATION = 3;

    /** Is added to the square of every distance, so that close encounters stay gentle. */
    static final double SOFTENING_SQUARED = 0.05 * 0.05;

    static Bodies shared(Dsm dsm, String name, int count) {
        return new Bodies(
                count,
                Table.of(dsm.doubleArray(name + ".points", (long) count * POINT), POINT),
                Table.of(dsm.doubleArray(name + ".motions", (long) count * MOTION), MOTION));
    }

    static Bodies plain(int count) {
        return new Bodies(
                count, Table.plain(new double[count * POINT], POINT), Table.plain(new double[count * MOTION], MOTION));
    }

    double[] allPoints() {
        double[] all = new double[count * POINT];
        points.get(0, count, all, 0);
        return all;
    }

    double[] allMotions() {
        double[] all = new double[count * MOTION];
        motions.get(0, count, all, 0);
        return all;
    }
}
