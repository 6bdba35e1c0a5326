package io.pagewire.bench.peers;

import io.pagewire.bench.launch.Contender;
import io.pagewire.bench.ranks.Task;
import io.pagewire.bench.workloads.BusyMiss;
import io.pagewire.bench.workloads.Incast;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What Pagewire aims for: a least ratio to the fastest of some systems, or else a limit on a figure of its own.
 *
 * @param goal the higher aim, or NaN if there is none
 */
record Target(String figure, Set<Contender> against, double must, double goal, boolean isLimit) {
    private static final double NONE = Double.NaN;
    private static final Set<Contender> MPI = Set.of(Contender.MPI);
    private static final Target BUSY_MISS = limit(BusyMiss.P99, 200);

    static final List<Target> ON_LOOPBACK = List.of(
            ratio(Task.BARRIER, MPI, 1.5, 2),
            ratio(Task.HAND_OFF, MPI, 2, 3),
            ratio(Task.READ, MPI, 1.3, 2),
            ratio(Task.BULK, MPI, 1, 1.5),
            ratio(Task.STENCIL_256, MPI, 0.75, 1),
            ratio(Task.STENCIL_256, Contender.JVM_PEERS, 2.5, NONE),
            ratio(Task.STENCIL_2048, Set.of(Contender.THREADS), 1 / 1.05, NONE),
            ratio(Task.STENCIL_2048, MPI, NONE, 1),
            ratio(Task.START, Set.of(Contender.PCJ), 1, 2),
            ratio(Task.START, Set.of(Contender.PCJ_CDS), 1, 2),
            ratio(Task.BARRIER_4, MPI, 1, 2),
            BUSY_MISS);

    static final List<Target> DEPLOYED = List.of(
            ratio(Task.BARRIER, Contender.JVM_PEERS, 3, NONE),
            ratio(Task.HAND_OFF, Contender.JVM_PEERS, 3, NONE),
            ratio(Task.READ, Contender.JVM_PEERS, 3, NONE),
            ratio(Task.BULK, Contender.JVM_PEERS, 1, NONE),
            ratio(Task.BULK_LOSS, Set.of(Contender.PAGEWIRE), 0.5, NONE),
            limit(Incast.RESENDS, 1),
            BUSY_MISS);

    private static Target ratio(Task task, Set<Contender> against, double must, double goal) {
        return new Target(task.toString(), against, must, goal, false);
    }

    private static Target limit(String figure, double most) {
        return new Target(figure, Set.of(Contender.PAGEWIRE), most, NONE, true);
    }

    /** Returns whether a median reaches one of the two aims, or null if either is lacking. */
    @Nullable
    String verdict(double aim, double value, double ratio) {
        if (Double.isNaN(aim) || Double.isNaN(isLimit ? value : ratio)) return null;
        return (isLimit ? value < aim : ratio >= aim) ? "met" : "NOT MET";
    }
}
