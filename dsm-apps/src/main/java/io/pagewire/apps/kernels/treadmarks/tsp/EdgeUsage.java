package io.pagewire.apps.kernels.treadmarks.tsp;

import java.util.Arrays;

/**
 * How often an ascent's trees held each edge. Near the top this approaches the fractional tour of the equivalent linear
 * program, whose undecided edges are the ones worth branching on.
 */
final class EdgeUsage {
    private final double[][] counts;
    private double total;
    private int trees;

    EdgeUsage(int cities) {
        counts = new double[cities][cities];
    }

    void clear() {
        for (double[] row : counts) Arrays.fill(row, 0);
        total = 0;
        trees = 0;
    }

    void add(OneTree tree) {
        // Later trees are nearer the top, and so count for more.
        trees++;
        double weight = (double) trees * trees;
        total += weight;
        for (int edge = 0; edge < counts.length; edge++) counts[tree.from(edge)][tree.to(edge)] += weight;
    }

    /** Returns 0 for an edge that was always or never used, and most for one that was used half of the time. */
    double doubt(int a, int b) {
        double share = (counts[a][b] + counts[b][a]) / total;
        return share * (1 - share);
    }
}
