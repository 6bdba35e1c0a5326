package io.pagewire.apps.kernels.splash.barnes;

/** Newton's law summed over all bodies, which the tree approximates. */
final class DirectSum {
    private static final int SAMPLES = 256;

    private DirectSum() {}

    /**
     * Returns the largest error in the acceleration of evenly spaced bodies. Pulls cancel at the centre, so it is
     * measured against the sum of their magnitudes.
     */
    static double largestError(double[] points, double[] motions) {
        int bodies = points.length / Bodies.POINT;
        double largest = 0;
        for (int body = 0; body < bodies; body += Math.max(1, bodies / SAMPLES)) {
            largest = Math.max(largest, error(body, points, motions));
        }
        return largest;
    }

    private static double error(int body, double[] points, double[] motions) {
        int at = body * Bodies.POINT;
        int acceleration = body * Bodies.MOTION + Bodies.ACCELERATION;
        double mass = (double) Bodies.POINT / points.length;
        double x = motions[acceleration];
        double y = motions[acceleration + 1];
        double z = motions[acceleration + 2];
        double magnitudes = 0;
        for (int other = 0; other < points.length; other += Bodies.POINT) {
            double dx = points[other] - points[at];
            double dy = points[other + 1] - points[at + 1];
            double dz = points[other + 2] - points[at + 2];
            double square = dx * dx + dy * dy + dz * dz;
            double distance = Math.sqrt(square + Bodies.SOFTENING_SQUARED);
            double pull = mass / (distance * distance * distance);
            x -= pull * dx;
            y -= pull * dy;
            z -= pull * dz;
            magnitudes += pull * Math.sqrt(square);
        }
        return Math.sqrt(x * x + y * y + z * z) / magnitudes;
    }
}
