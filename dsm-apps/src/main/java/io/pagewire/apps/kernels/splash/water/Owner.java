package io.pagewire.apps.kernels.splash.water;

import io.pagewire.DoubleSpan;
import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;
import io.pagewire.Worker;
import java.util.Arrays;
import java.util.concurrent.locks.Lock;

/** One worker's part: it moves a range of molecules, and finds their forces on the next half of all molecules. */
final class Owner {
    private static final int WIDTH = Molecule.WIDTH;

    private final SharedState shared;
    private final Lattice lattice;
    private final Potential potential;
    private final int first;
    private final int count;
    private final int start;

    // Private copies. Positions and forces go on past the owner's molecules to their partners.
    private final double[] positions;
    private final double[] forces;
    private final double[] velocities;

    private double potentialEnergy;

    Owner(SharedState shared, Lattice lattice, Range mine) {
        this.shared = shared;
        this.lattice = lattice;
        potential = new Potential(lattice);
        first = (int) mine.from();
        count = (int) mine.length();
        start = first * WIDTH;
        int reach = count == 0 ? 0 : Math.min(lattice.molecules(), count + lattice.molecules() / 2);
        positions = new double[reach * WIDTH];
        forces = new double[reach * WIDTH];
        velocities = lattice.velocities(first, count);
        System.arraycopy(lattice.positions(first, count), 0, positions, 0, count * WIDTH);
    }

    void step(Worker worker) {
        Molecule.kick(velocities, forces);
        Molecule.drift(positions, velocities);
        findForces(worker);
        Molecule.kick(velocities, forces);
    }

    void findForces(Worker worker) {
        int owned = count * WIDTH;
        shared.positions().set(start, positions, 0, owned);
        shared.forces().fill(start, owned, 0);
        worker.barrier();

        int beforeWrap = Math.min(positions.length, lattice.molecules() * WIDTH - start);
        shared.positions().get(start + owned, positions, owned, beforeWrap - owned);
        shared.positions().get(0, positions, beforeWrap, positions.length - beforeWrap);
        Arrays.fill(forces, 0);
        potentialEnergy = potential.ofRange(first, count, positions, forces);
        for (int at = 0; at < forces.length; at += WIDTH) {
            if (feelsForce(at)) addForce((first + at / WIDTH) % lattice.molecules(), at);
        }
        worker.barrier();
        shared.forces().get(start, forces, 0, owned);
    }

    /** Shares the rest of the answer. */
    void finish() {
        shared.velocities().set(start, velocities, 0, count * WIDTH);
        SharedDoubleArray energies = shared.energies();
        double kineticEnergy = Molecule.kineticEnergy(velocities);
        shared.energyLock().lock();
        try {
            energies.set(SharedState.POTENTIAL, energies.get(SharedState.POTENTIAL) + potentialEnergy);
            energies.set(SharedState.KINETIC, energies.get(SharedState.KINETIC) + kineticEnergy);
        } finally {
            shared.energyLock().unlock();
        }
    }

    private boolean feelsForce(int at) {
        for (int i = at; i < at + WIDTH; i++) {
            if (forces[i] != 0) return true;
        }
        return false;
    }

    private void addForce(int molecule, int at) {
        Lock lock = shared.locks().apply(molecule);
        lock.lock();
        try (DoubleSpan sum = shared.forces().write((long) molecule * WIDTH, WIDTH)) {
            for (int i = 0; i < WIDTH; i++) sum.set(i, sum.get(i) + forces[at + i]);
        } finally {
            lock.unlock();
        }
    }
}
