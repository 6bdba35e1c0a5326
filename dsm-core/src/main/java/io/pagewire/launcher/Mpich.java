package io.pagewire.launcher;

import io.pagewire.DsmConfig.Launcher;
import java.util.Optional;

/** Hydra, the {@code mpiexec} of MPICH and Intel MPI, and other launchers that speak PMI. */
final class Mpich implements Family {
    private static final Names NAMES = new Names(Launcher.MPICH, "MPICH", "PMI_RANK", "PMI_SIZE", "env %s mpiexec");
    private static final String LOCAL_SIZE = "MPI_LOCALNRANKS";

    @Override
    public Names names() {
        return NAMES;
    }

    /** {@code srun --mpi=pmi2} sets the PMI variables too, to its step's own values, and knows more. */
    @Override
    public boolean isEvident(Environment environment) {
        return environment.hasAny(LOCAL_SIZE)
                || environment
                        .get(NAMES.size())
                        .filter(size -> !environment.is(Slurm.SIZE, size))
                        .isPresent();
    }

    @Override
    public boolean isLikely(Environment environment) {
        return environment.hasAny(NAMES.rank(), "PMI_ID");
    }

    @Override
    public boolean isOnOneMachine(Environment environment, int size) {
        return environment.is(LOCAL_SIZE, Integer.toString(size));
    }

    /** Hydra puts no id in the environment, but one proxy starts all ranks of a machine. */
    @Override
    public Optional<String> jobId(Environment environment) {
        return environment.hydraProxy().get().map(String::valueOf);
    }
}
