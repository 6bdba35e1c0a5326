package io.pagewire.apps.kernels.treadmarks.tsp;

import java.util.Arrays;

/**
 * Raises a subproblem's bound by subgradient ascent: cities with too many tree edges get dearer, and leaves cheaper.
 * Floating point only chooses the penalties, so its errors can cost time but never the optimum.
 */
final class Ascent {
    /** The first step's share of the step that would close the gap if the bound were linear. */
    private static final double FIRST_STEP = 0.5;

    private static final double SHORTER = 0.95;
    private static final double LONGER = 1.2;
    private static final int STRIDES_BEFORE_LONGER = 3;
    private static final int MAX_STRIDES = 30;
    private static final int MIN_TURNS = 10;

    /** How long to climb: in rounds of turns, until a round closes too small a share of the gap. */
    enum Effort {
        /** Every later climb starts from the root's penalties, and profits from the edges that they eliminate. */
        ROOT(4, 100, 0.001),
        BRANCH(0.5, 100, 0.05),
        PROBE(0.5, 1, 0);

        private final double turnsPerCity;
        private final int maxRounds;
        private final double minGain;

        Effort(double turnsPerCity, int maxRounds, double minGain) {
            this.turnsPerCity = turnsPerCity;
            this.maxRounds = maxRounds;
            this.minGain = minGain;
        }
    }

    private final int cities;
    private final OneTree tree;
    private final Incumbent incumbent;
    private final Runnable heartbeat;
    private final Dilation dilation;
    private final EdgeUsage usage;
    private final long[] penalties;
    private final int[] subgradient;
    private long bestValue;
    private double step;

    /** The heartbeat runs at every turn, since one climb can take many seconds on a large instance. */
    Ascent(int cities, OneTree tree, Incumbent incumbent, Runnable heartbeat) {
        this.cities = cities;
        this.tree = tree;
        this.incumbent = incumbent;
        this.heartbeat = heartbeat;
        dilation = new Dilation(cities);
        usage = new EdgeUsage(cities);
        penalties = new long[cities];
        subgradient = new int[cities];
    }

    /**
     * Leaves the best bound and its penalties in the subproblem, and offers the incumbent any tour that turns up.
     * Returns the scaled gap between the two, which is 0 exactly if the subproblem is pruned.
     */
    double climb(Subproblem problem, Effort effort) {
        if (incumbent.prunes(problem)) return 0;
        tree.load(problem);
        System.arraycopy(problem.penalties(), 0, penalties, 0, cities);
        bestValue = Long.MIN_VALUE;
        usage.clear();
        if (!evaluate(problem)) return 0;
        // Under a poor incumbent the gap says nothing about how far the bound can rise, and steps to match it are wild.
        double reach = (double) tree.spread();
        step = FIRST_STEP
                * Math.min(gap(), reach)
                / Math.sqrt(Arrays.stream(subgradient).map(g -> g * g).sum());
        double[] direction = dilation.start(subgradient);
        for (int round = 0; round < effort.maxRounds; round++) {
            double gapBefore = gap();
            for (int turn = 0; turn < Math.max(MIN_TURNS, effort.turnsPerCity * cities); turn++) {
                if (!crossRidge(problem, direction)) return 0;
                direction = dilation.turn(subgradient);
                heartbeat.run();
            }
            // The first round often gains nothing, because it is still learning the metric.
            if (round > 0 && gapBefore - gap() <= effort.minGain * Math.min(gap(), reach)) break;
        }
        return gap();
    }

    /** Returns the edges of the last climb. */
    EdgeUsage usage() {
        return usage;
    }

    private double gap() {
        return (double) (incumbent.length() * tree.scale() - bestValue);
    }

    /** Strides on until the bound falls again, and returns whether the subproblem is still open. */
    private boolean crossRidge(Subproblem problem, double[] direction) {
        int strides = 0;
        do {
            for (int city = 0; city < cities; city++) {
                long penalty = Math.round((double) penalties[city] + step * direction[city]);
                penalties[city] = Math.max(-OneTree.MAX_PENALTY, Math.min(OneTree.MAX_PENALTY, penalty));
            }
            if (!evaluate(problem)) return false;
            if (++strides % STRIDES_BEFORE_LONGER == 0) step *= LONGER;
        } while (strides < MAX_STRIDES && rises(direction));
        if (strides == 1) step *= SHORTER;
        return true;
    }

    private boolean rises(double[] direction) {
        double slope = 0;
        for (int city = 0; city < cities; city++) slope += direction[city] * subgradient[city];
        return slope > 0;
    }

    /** Computes the tree for the current penalties, and returns whether the subproblem is still open. */
    private boolean evaluate(Subproblem problem) {
        if (!tree.compute(penalties)) {
            problem.raiseBound(Long.MAX_VALUE);
            return false;
        }
        // A tour's value is its length, so offering it also closes the subproblem.
        if (tree.isTour()) incumbent.offer(tree.tour());
        if (tree.value() > bestValue) {
            bestValue = tree.value();
            problem.raiseBound(tree.toLength(bestValue));
            System.arraycopy(penalties, 0, problem.penalties(), 0, cities);
        }
        usage.add(tree);
        for (int city = 0; city < cities; city++) subgradient[city] = tree.degree(city) - 2;
        return !incumbent.prunes(problem);
    }
}
