package io.pagewire;

import io.pagewire.jvm.LocalJob;

/** A whole cluster inside this JVM, over loopback UDP. Meant for tests. */
public final class LocalCluster {
    private LocalCluster() {}

    /** What each node runs. */
    @FunctionalInterface
    public interface Program {
        /** Runs one node, which is closed afterwards. */
        void run(Dsm dsm) throws Exception;
    }

    /**
     * Runs the program on each of {@code nodes} nodes, and returns when all have left. The first failure stops them all
     * and is rethrown: as it is if unchecked, and otherwise as the cause of a {@link DsmException}.
     */
    public static void run(int nodes, Program program) {
        run(DsmConfig.fromEnvironment(), nodes, program);
    }

    /** Like {@link #run(int, Program)}, with other settings. Their node count, rank and coordinator are replaced. */
    public static void run(DsmConfig.Builder settings, int nodes, Program program) {
        LocalJob.run(settings, nodes, program);
    }
}
