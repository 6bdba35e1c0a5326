package io.pagewire.apps.kernels.treadmarks.tsp;

import static io.pagewire.apps.kernels.treadmarks.tsp.Subproblem.NONE;

import java.util.Arrays;

/**
 * Excludes the edges that no shorter tour can use. The cheapest 1-tree with a given edge is the cheapest of all, with
 * that edge in place of the dearest free one on the cycle that it closes.
 */
final class Elimination {
    private static final long NO_FREE_EDGE = Long.MIN_VALUE;

    private final int cities;
    private final OneTree tree;
    private final Incumbent incumbent;
    private final Twins twins;

    /** For two cities, the cost of the dearest tree edge that an edge between them could replace. */
    private final long[][] dearest;

    Elimination(int cities, OneTree tree, Incumbent incumbent, Twins twins) {
        this.twins = twins;
        this.cities = cities;
        this.tree = tree;
        this.incumbent = incumbent;
        dearest = new long[cities][cities];
    }

    /** Works from the tree of an open subproblem's own penalties. */
    void apply(Subproblem problem) {
        long[] penalties = problem.penalties();
        tree.load(problem);
        if (!tree.compute(penalties)) {
            problem.raiseBound(Long.MAX_VALUE);
            return;
        }
        findDearest(problem);
        twins.find(problem);
        for (int a = 0; a < cities; a++) {
            for (int b = problem.nextAllowed(a, a + 1); b != NONE; b = problem.nextAllowed(a, b + 1)) {
                if (dearest[a][b] == NO_FREE_EDGE) continue;
                long value = tree.value() + tree.cost(a, b, penalties) - dearest[a][b];
                if (tree.toLength(value) > incumbent.target()) twins.exclude(problem, a, b);
            }
        }
    }

    private void findDearest(Subproblem problem) {
        dearest[1][1] = NO_FREE_EDGE;
        for (int edge = 0; edge < cities - 2; edge++) {
            int from = tree.from(edge);
            int to = tree.to(edge);
            long cost = costIfFree(problem, edge);
            dearest[to][to] = NO_FREE_EDGE;
            for (int earlier = -1; earlier < edge; earlier++) {
                int other = earlier < 0 ? 1 : tree.to(earlier);
                dearest[to][other] = Math.max(dearest[from][other], cost);
                dearest[other][to] = dearest[to][other];
            }
        }
        Arrays.fill(dearest[0], Math.max(costIfFree(problem, cities - 2), costIfFree(problem, cities - 1)));
        // City 0's own tree edges replace nothing.
        dearest[0][tree.to(cities - 2)] = NO_FREE_EDGE;
        dearest[0][tree.to(cities - 1)] = NO_FREE_EDGE;
    }

    private long costIfFree(Subproblem problem, int edge) {
        int from = tree.from(edge);
        int to = tree.to(edge);
        return problem.isRequired(from, to) ? NO_FREE_EDGE : tree.cost(from, to, problem.penalties());
    }
}
