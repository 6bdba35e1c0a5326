package io.pagewire.launcher;

import io.pagewire.DsmConfig.Launcher;
import java.util.Optional;

/** Open MPI's {@code mpirun}. */
final class OpenMpi implements Family {
    private static final Names NAMES =
            new Names(Launcher.OPEN_MPI, "Open MPI", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "mpirun -x %s");

    @Override
    public Names names() {
        return NAMES;
    }

    @Override
    public boolean isEvident(Environment environment) {
        return environment.hasAny(NAMES.rank(), NAMES.size());
    }

    /** A bare PMIx launcher keeps the size behind its own protocol, but it did start several of us. */
    @Override
    public boolean isLikely(Environment environment) {
        return environment.hasAny("PMIX_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE");
    }

    @Override
    public boolean isOnOneMachine(Environment environment, int size) {
        return environment.is("OMPI_COMM_WORLD_LOCAL_SIZE", Integer.toString(size));
    }

    @Override
    public Optional<String> jobId(Environment environment) {
        return environment.get("PMIX_NAMESPACE").or(() -> environment.get("OMPI_MCA_ess_base_jobid"));
    }
}
