package io.pagewire.bench.ranks;

/** The lines that rank 0 prints for the command that started it. {@code mpi.c} prints the same. */
public final class Reports {
    public static final String STARTED = "@started";

    /** Is followed by a cost and a name. */
    public static final String COST = "@cost ";

    /** Comes once every process has passed all its checks. */
    public static final String FINISHED = "@finished";

    private Reports() {}

    public static void cost(String name, double cost) {
        System.out.println(COST + cost + " " + name);
    }
}
