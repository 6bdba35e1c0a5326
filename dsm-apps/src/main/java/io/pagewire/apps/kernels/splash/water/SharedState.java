package io.pagewire.apps.kernels.splash.water;

import io.pagewire.Dsm;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.KernelContext;
import java.util.concurrent.locks.Lock;
import java.util.function.IntFunction;

/**
 * What the workers share.
 *
 * @param energies the potential and the kinetic energy after the last step
 * @param locks one for each molecule's forces
 */
record SharedState(
        SharedDoubleArray positions,
        SharedDoubleArray velocities,
        SharedDoubleArray forces,
        SharedDoubleArray energies,
        IntFunction<Lock> locks,
        Lock energyLock) {
    static final int POTENTIAL = 0;
    static final int KINETIC = 1;

    static SharedState open(KernelContext context, int molecules) {
        Dsm dsm = context.dsm();
        long length = (long) molecules * Molecule.WIDTH;
        return new SharedState(
                dsm.doubleArray("water.positions", length),
                dsm.doubleArray("water.velocities", length),
                dsm.doubleArray("water.forces", length),
                dsm.doubleArray("water.energies", 2),
                molecule -> dsm.lock("water.molecule." + molecule, context.consistency()),
                dsm.lock("water.energies", context.consistency()));
    }
}
