package io.pagewire.apps.kernels.treadmarks.tsp;

/** Bellman, Held and Karp's dynamic program over subsets. It shares no logic with the search, and so can check it. */
final class DynamicProgram {
    /** The table for this many cities takes 8 MiB and some tens of milliseconds. */
    static final int MAX_CITIES = 17;

    private DynamicProgram() {}

    static long shortestLength(Instance instance) {
        int home = instance.cities() - 1;
        if (home == 0) return 0;
        // The shortest path from home through a set of the other cities, by the set and the city that it ends at.
        long[] paths = new long[(1 << home) * home];
        for (int set = 1; set < 1 << home; set++) {
            for (int ends = set; ends != 0; ends &= ends - 1) {
                int end = Integer.numberOfTrailingZeros(ends);
                paths[set * home + end] = shortestVia(instance, paths, set & ~(1 << end), end);
            }
        }
        return shortestVia(instance, paths, (1 << home) - 1, home);
    }

    private static long shortestVia(Instance instance, long[] paths, int set, int end) {
        int home = instance.cities() - 1;
        long shortest = set == 0 ? instance.weight(home, end) : Long.MAX_VALUE;
        for (int rest = set; rest != 0; rest &= rest - 1) {
            int previous = Integer.numberOfTrailingZeros(rest);
            shortest = Math.min(shortest, paths[set * home + previous] + instance.weight(previous, end));
        }
        return shortest;
    }
}
