package io.pagewire.apps.kernels.splash.water;

import com.google.auto.service.AutoService;
import io.pagewire.Worker;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import java.util.Arrays;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * SPLASH's Water-nsquared: molecular dynamics in a periodic box, testing every pair of molecules in every step.
 *
 * <p>Each thread owns a range of molecules. It sums forces privately, and then adds them to the shared ones, each
 * under that molecule's lock. So the forces migrate with the locks.
 */
@AutoService(Kernel.class)
@Command(name = "water", description = "Simulates water molecules, summing forces under a lock for each molecule.")
public final class Water implements Kernel {
    private static final int MAX_SIZE = 1 << 20;

    @Option(names = "--size", paramLabel = "N", description = "Molecules (default: ${DEFAULT-VALUE}).")
    private int size = 1728;

    @Option(names = "--steps", paramLabel = "N", description = "Steps of 0.15 fs (default: ${DEFAULT-VALUE}).")
    private int steps = 10;

    @Override
    public Suite suite() {
        return Suite.SPLASH;
    }

    @Override
    public void prepare() {
        Inputs.requireRange("--size", size, 1, MAX_SIZE);
        Inputs.requireRange("--steps", steps, 0, Integer.MAX_VALUE);
        // Three shared arrays, the owners' copies and those of the check.
        Inputs.requireMemory("--size " + size, 14.0 * Double.BYTES * Molecule.WIDTH * size);
    }

    @Override
    public Verification run(KernelContext context) {
        Lattice lattice = new Lattice(size);
        SharedState shared = SharedState.open(context, size);
        // A worker keeps the positions and forces of half of all molecules.
        context.requireHeapPerWorker("--size " + size, (double) Double.BYTES * Molecule.WIDTH * size);
        Function<Worker, Owner> owners = context.perWorker(worker -> {
            Owner owner = new Owner(shared, lattice, worker.share(0, size));
            owner.findForces(worker);
            return owner;
        });

        context.timed(worker -> {
            Owner owner = owners.apply(worker);
            for (int step = 0; step < steps; step++) {
                owner.step(worker);
                context.progress("step", step + 1, steps);
            }
            owner.finish();
        });

        return () -> Audit.of(shared, lattice).with("size", size).with("steps", steps);
    }

    @Override
    public Number runPlain(PlainContext context) {
        Lattice lattice = new Lattice(size);
        Potential potential = new Potential(lattice);
        double[] positions = lattice.positions(0, size);
        double[] velocities = lattice.velocities(0, size);
        double[] forces = new double[positions.length];
        double[] energy = {potential.ofRange(0, size, positions, forces)};
        context.timed(() -> {
            for (int step = 0; step < steps; step++) {
                Molecule.kick(velocities, forces);
                Molecule.drift(positions, velocities);
                Arrays.fill(forces, 0);
                energy[0] = potential.ofRange(0, size, positions, forces);
                Molecule.kick(velocities, forces);
                context.progress("step", step + 1, steps);
            }
            energy[0] += Molecule.kineticEnergy(velocities);
        });
        return energy[0];
    }
}
