package io.pagewire.apps.kernels.splash.barnes;

import io.pagewire.apps.kernel.RandomStream;

/** Draws the bodies of a Plummer sphere in equilibrium, by the method of Aarseth, Hénon and Wielen. */
final class Plummer {
    /** This radius makes the total energy -1/4. */
    private static final double SCALE = 3 * Math.PI / 16;

    /** The rest of the mass would lie arbitrarily far out. */
    private static final double MASS_KEPT = 0.999;

    /** Rejection takes any number of draws, so each body starts at a place of its own in the stream. */
    private static final long DRAWS_APART = 101;

    private Plummer() {}

    static void draw(int body, double[] point, int pointAt, double[] motion, int motionAt) {
        RandomStream random = RandomStream.after(body * DRAWS_APART);
        double root = Math.cbrt(MASS_KEPT * random.next());
        double radius = root / Math.sqrt(1 - root * root);
        onSphere(random, SCALE * radius, point, pointAt);
        point[pointAt + Bodies.COST] = 1;

        double ofEscape;
        do {
            ofEscape = random.next();
        } while (0.1 * random.next() > ofEscape * ofEscape * StrictMath.pow(1 - ofEscape * ofEscape, 3.5));
        double escapeSpeed = Math.sqrt(2 / (SCALE * Math.sqrt(1 + radius * radius)));
        onSphere(random, ofEscape * escapeSpeed, motion, motionAt);
    }

    /** {@code StrictMath} gives the same bits on every node, which the check relies on. */
    private static void onSphere(RandomStream random, double radius, double[] into, int at) {
        double z = 2 * random.next() - 1;
        double azimuth = 2 * Math.PI * random.next();
        into[at] = radius * Math.sqrt(1 - z * z) * StrictMath.cos(azimuth);
        into[at + 1] = radius * Math.sqrt(1 - z * z) * StrictMath.sin(azimuth);
        into[at + 2] = radius * z;
    }
}
