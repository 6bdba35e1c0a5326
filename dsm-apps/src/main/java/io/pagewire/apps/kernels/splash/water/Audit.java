package io.pagewire.apps.kernels.splash.water;

import io.pagewire.apps.kernel.Outcome;

/** Checks the final state against a sequential sum over all pairs, and against the laws of conservation. */
final class Audit {
    /** Verlet's energy wobbles with the fastest vibration, by about a thousandth of the kinetic energy. */
    private static final double ENERGY_TOLERANCE = 5e-3;

    /** Allows for adding in another order. It is in units of one molecule's force, momentum or energy. */
    private static final double ROUNDING = 1e-9;

    private Audit() {}

    static Outcome of(SharedState shared, Lattice lattice) {
        int molecules = lattice.molecules();
        double[] velocities = shared.velocities().toArray();
        double[] forces = shared.forces().toArray();
        double potential = shared.energies().get(SharedState.POTENTIAL);
        double kinetic = shared.energies().get(SharedState.KINETIC);

        double[] expected = new double[forces.length];
        boolean right = near(potential, sumAllPairs(lattice, shared.positions().toArray(), expected), molecules)
                && near(kinetic, Molecule.kineticEnergy(velocities), molecules);
        for (int i = 0; i < forces.length; i++) right &= near(forces[i], expected[i], 1);

        double[] firstVelocities = lattice.velocities(0, molecules);
        for (int axis = 0; axis < 3; axis++) {
            right &= near(Molecule.momentum(velocities, axis), Molecule.momentum(firstVelocities, axis), molecules);
        }
        double firstKinetic = Molecule.kineticEnergy(firstVelocities);
        double firstPotential = sumAllPairs(lattice, lattice.positions(0, molecules), new double[forces.length]);
        double drift = (potential + kinetic - firstPotential - firstKinetic) / Math.max(kinetic, firstKinetic);

        return new Outcome(right && Math.abs(drift) <= ENERGY_TOLERANCE, potential + kinetic)
                .with("kineticEnergy", kinetic)
                .with("energyDrift", drift);
    }

    static double sumAllPairs(Lattice lattice, double[] positions, double[] forces) {
        Potential potential = new Potential(lattice);
        double energy = 0;
        for (int i = 0; i < lattice.molecules(); i++) {
            energy += Potential.within(i, positions, forces) + potential.between(i, 0, i, positions, forces);
        }
        return energy;
    }

    private static boolean near(double value, double expected, int molecules) {
        return Math.abs(value - expected) <= ROUNDING * molecules;
    }
}
