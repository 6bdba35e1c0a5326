package io.pagewire.apps.kernels.treadmarks.tsp;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Cities that can change places in any tour of a subproblem, as two at one point can. Without this the search would
 * repeat itself for every way to swap them.
 */
final class Twins {
    private final int cities;

    /** For each city, the lowest one with the same weights to all others. */
    private final int[] kind;

    /** Links each set of twins in a ring. */
    private final int[] next;

    @FunctionalInterface
    private interface EdgeProperty {
        long of(int a, int b);
    }

    Twins(Instance instance) {
        cities = instance.cities();
        kind = new int[cities];
        next = new int[cities];
        Arrays.setAll(
                kind,
                city -> IntStream.range(0, city)
                        .filter(other -> agree(city, other, instance::weight))
                        .findFirst()
                        .orElse(city));
    }

    /** Finds the twins that the subproblem's decisions have not told apart. */
    void find(Subproblem problem) {
        EdgeProperty state = (a, b) -> (problem.isAllowed(a, b) ? 1 : 0) + (problem.isRequired(a, b) ? 1 : 0);
        for (int city = 0; city < cities; city++) {
            next[city] = city;
            for (int other = kind[city]; other < city; other++) {
                if (kind[other] == kind[city] && agree(city, other, state)) {
                    next[city] = next[other];
                    next[other] = city;
                    break;
                }
            }
        }
    }

    /** Excludes an edge and its images under swaps. Any tour through an image has an equal one through the edge. */
    void exclude(Subproblem problem, int a, int b) {
        int from = a;
        do {
            int to = b;
            do {
                problem.exclude(from, to);
                to = next[to];
            } while (to != b);
            from = next[from];
        } while (from != a);
    }

    private boolean agree(int a, int b, EdgeProperty property) {
        for (int other = 0; other < cities; other++) {
            if (other != a && other != b && property.of(a, other) != property.of(b, other)) return false;
        }
        return true;
    }
}
