package io.pagewire.apps.kernels.splash.water;

import io.pagewire.apps.kernel.RandomStream;

/** The start: molecules on a cubic lattice in a periodic box, turned at random and at room temperature. */
record Lattice(int molecules) {
    /** A full lattice has the density of liquid water. */
    private static final double SPACING = 3.104;

    /** Boltzmann's constant times 298 K. */
    private static final double THERMAL_ENERGY = 0.5922;

    private static final int DRAWS_TO_TURN = 3;
    private static final long FIRST_VELOCITY_DRAW = 1_000_000_007;

    double boxLength() {
        return side() * SPACING;
    }

    double[] positions(int first, int count) {
        RandomStream random = RandomStream.after((long) first * DRAWS_TO_TURN);
        double[] positions = new double[count * Molecule.WIDTH];
        int side = side();
        for (int i = 0; i < count; i++) {
            int[] site = {(first + i) % side, (first + i) / side % side, (first + i) / side / side};
            place(site, random, positions, i * Molecule.WIDTH);
        }
        return positions;
    }

    /** Draws from Maxwell's distribution, by the Box-Muller transform. */
    double[] velocities(int first, int count) {
        RandomStream random = RandomStream.after(FIRST_VELOCITY_DRAW + 2L * first * Molecule.WIDTH);
        double[] velocities = new double[count * Molecule.WIDTH];
        for (int i = 0; i < velocities.length; i++) {
            double normal = Math.sqrt(-2 * Math.log(random.next())) * Math.cos(2 * Math.PI * random.next());
            velocities[i] = normal * Math.sqrt(THERMAL_ENERGY / Molecule.mass(i));
        }
        return velocities;
    }

    private int side() {
        return (int) Math.ceil(Math.cbrt(molecules - 0.5));
    }

    /** Points the molecule's axis anywhere on the sphere, and rolls it about that axis. */
    private static void place(int[] site, RandomStream random, double[] positions, int at) {
        double cos = 2 * random.next() - 1;
        double sin = Math.sqrt(1 - cos * cos);
        double azimuth = 2 * Math.PI * random.next();
        double roll = 2 * Math.PI * random.next();
        double[] forward = {sin * Math.cos(azimuth), sin * Math.sin(azimuth), cos};
        double[] south = {cos * Math.cos(azimuth), cos * Math.sin(azimuth), -sin};
        double[] east = {-Math.sin(azimuth), Math.cos(azimuth), 0};
        for (int axis = 0; axis < 3; axis++) {
            double sideways = Math.cos(roll) * south[axis] + Math.sin(roll) * east[axis];
            double along = Potential.BOND_LENGTH * Math.cos(Potential.BOND_ANGLE / 2) * forward[axis];
            double across = Potential.BOND_LENGTH * Math.sin(Potential.BOND_ANGLE / 2) * sideways;
            double oxygen = site[axis] * SPACING;
            positions[at + axis] = oxygen;
            positions[at + 3 + axis] = oxygen + along + across;
            positions[at + 6 + axis] = oxygen + along - across;
        }
    }
}
