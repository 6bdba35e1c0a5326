package io.pagewire.bench.launch;

import io.pagewire.bench.ranks.Task;
import java.util.Locale;
import java.util.Set;

/** The systems that are compared. */
public enum Contender {
    PAGEWIRE,
    MPI,
    PCJ,
    /** PCJ with the class-data sharing that Pagewire has. Only its start is measured. */
    PCJ_CDS,
    HAZELCAST,
    IGNITE,
    THREADS;

    public static final Set<Contender> JVM_PEERS = Set.of(PCJ, HAZELCAST, IGNITE);

    public boolean runs(Task task, boolean isDeployed) {
        return switch (this) {
            case PAGEWIRE -> true;
            case PCJ_CDS -> task == Task.START;
            case THREADS -> task.isForPeers() && !isDeployed;
            default -> task.isForPeers();
        };
    }

    boolean sharesClassData() {
        return this == PAGEWIRE || this == PCJ_CDS;
    }

    /** The data grids are killed instead, which spares the seconds that they take to hand over their data. */
    boolean exitsByItself() {
        return this != HAZELCAST && this != IGNITE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
