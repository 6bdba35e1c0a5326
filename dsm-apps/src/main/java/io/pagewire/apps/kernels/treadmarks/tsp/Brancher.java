package io.pagewire.apps.kernels.treadmarks.tsp;

import static io.pagewire.apps.kernels.treadmarks.tsp.Subproblem.NONE;

import io.pagewire.apps.kernels.treadmarks.tsp.Ascent.Effort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One step of branch and bound: closes a subproblem, or splits it on an edge. Each thread has its own. */
final class Brancher {
    private static final int CANDIDATES_PER_MEASURE = 3;

    /** Keeps a half that gained nothing from hiding what the other half gained. */
    private static final double MIN_GAIN = 0.001;

    private final Instance instance;
    private final Incumbent incumbent;
    private final Ascent ascent;
    private final Twins twins;
    private final Elimination elimination;
    private final SplittableRandom tokens;

    private record Edge(int a, int b, double doubt, long weight) {}

    Brancher(Instance instance, Incumbent incumbent, long seed, Runnable heartbeat) {
        this.instance = instance;
        this.incumbent = incumbent;
        OneTree tree = new OneTree(instance);
        ascent = new Ascent(instance.cities(), tree, incumbent, heartbeat);
        twins = new Twins(instance);
        elimination = new Elimination(instance.cities(), tree, incumbent, twins);
        tokens = new SplittableRandom(seed);
    }

    /** Returns nothing if the subproblem holds no shorter tour, or else its two halves, the more promising last. */
    List<Subproblem> expand(Subproblem problem) {
        // Fewer than three cities have no 1-tree, and only the tour that the incumbent already is.
        if (instance.cities() < 3) return List.of();
        double gap = ascent.climb(problem, problem.isRoot() ? Effort.ROOT : Effort.BRANCH);
        if (gap > 0) elimination.apply(problem);
        if (incumbent.prunes(problem)) return List.of();
        List<Edge> candidates = candidates(problem);
        if (!candidates.isEmpty()) return bestSplit(problem, candidates, gap);
        // Elimination decided every edge, so the only tree left is a tour.
        if (ascent.climb(problem, Effort.PROBE) > 0) throw new AssertionError("a decided subproblem is still open");
        return List.of();
    }

    /** Long edges usually move the bound most, but not where they stand for "no road" and are all alike. */
    private List<Edge> candidates(Subproblem problem) {
        List<Edge> edges = new ArrayList<>();
        for (int a = 0; a < instance.cities(); a++) {
            for (int b = problem.nextAllowed(a, a + 1); b != NONE; b = problem.nextAllowed(a, b + 1)) {
                if (problem.isRequired(a, b)) continue;
                edges.add(new Edge(a, b, ascent.usage().doubt(a, b), Math.abs(instance.weight(a, b))));
            }
        }
        return Stream.concat(highest(edges, edge -> edge.doubt() * (double) edge.weight()), highest(edges, Edge::doubt))
                .distinct()
                .toList();
    }

    private static Stream<Edge> highest(List<Edge> edges, ToDoubleFunction<Edge> measure) {
        return edges.stream()
                .sorted(Comparator.comparingDouble(measure).reversed())
                .limit(CANDIDATES_PER_MEASURE);
    }

    /** Tries each candidate with a short climb in both halves, and keeps the split that raises both bounds most. */
    private List<Subproblem> bestSplit(Subproblem problem, List<Edge> candidates, double gap) {
        twins.find(problem);
        List<Subproblem> best = List.of();
        double bestScore = -1;
        for (Edge edge : candidates) {
            Subproblem with = problem.copy();
            Subproblem without = with.split(tokens.nextLong());
            with.require(edge.a(), edge.b());
            twins.exclude(without, edge.a(), edge.b());
            double gapWith = ascent.climb(with, Effort.PROBE);
            double gapWithout = ascent.climb(without, Effort.PROBE);
            List<Subproblem> halves = gapWith > gapWithout ? List.of(without, with) : List.of(with, without);
            if (gapWith == 0 || gapWithout == 0) return halves;
            double score = Math.max(1 - gapWith / gap, MIN_GAIN) * Math.max(1 - gapWithout / gap, MIN_GAIN);
            if (score > bestScore) {
                bestScore = score;
                best = halves;
            }
        }
        return best;
    }
}
