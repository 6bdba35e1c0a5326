package io.pagewire.apps.kernels.splash.water;

/**
 * The layout and motion of molecules. A molecule's positions, velocities or forces are nine numbers: x, y and z of the
 * oxygen and then of each hydrogen. Units are ångströms, atomic masses and kcal/mol.
 */
final class Molecule {
    static final int WIDTH = 9;

    /** SPLASH's 0.15 fs. The other units make the unit of time 48.888 fs. */
    private static final double TIME_STEP = 0.15 / 48.888;

    private static final double OXYGEN_MASS = 15.9994;
    private static final double HYDROGEN_MASS = 1.008;

    private Molecule() {}

    /** Returns the mass of the atom that an element belongs to. */
    static double mass(int element) {
        return element % WIDTH < 3 ? OXYGEN_MASS : HYDROGEN_MASS;
    }

    /** Lets the forces act for half a step. A step of velocity Verlet is a kick, a drift, new forces and a kick. */
    static void kick(double[] velocities, double[] forces) {
        for (int i = 0; i < velocities.length; i++) velocities[i] += 0.5 * TIME_STEP * forces[i] / mass(i);
    }

    /** Moves the atoms for a whole step. They may leave the box, since distances are taken to the nearest image. */
    static void drift(double[] positions, double[] velocities) {
        for (int i = 0; i < velocities.length; i++) positions[i] += TIME_STEP * velocities[i];
    }

    static double kineticEnergy(double[] velocities) {
        double energy = 0;
        for (int i = 0; i < velocities.length; i++) energy += 0.5 * mass(i) * velocities[i] * velocities[i];
        return energy;
    }

    static double momentum(double[] velocities, int axis) {
        double momentum = 0;
        for (int i = axis; i < velocities.length; i += 3) momentum += mass(i) * velocities[i];
        return momentum;
    }
}
