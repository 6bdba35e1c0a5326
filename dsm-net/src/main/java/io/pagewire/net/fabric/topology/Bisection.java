package io.pagewire.net.fabric.topology;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The fewest links that part the nodes into halves, a two-way link counting once. A node that has a router to itself
 * stays with it; otherwise its own link may be cut, as in a crossbar.
 *
 * <p>For given halves this is a maximum flow. Choosing the halves is NP-hard, so beyond 16 nodes only some are tried:
 * by number, by each bit of the number, by distance from a few nodes, and a spectral one. For meshes and tori with an
 * even longest side, and for cubes, trees and butterflies, the first is the textbook cut.
 *
 * @param isProven whether every choice was tried
 */
public record Bisection(int links, boolean isProven) {
    private static final int MAX_EXHAUSTIVE_NODES = 16;
    private static final int CENTRES = 4;
    private static final int DIFFUSION_ROUNDS = 500;

    public static Bisection of(Topology topology) {
        boolean isProven = topology.shape() instanceof Hub || topology.nodes() <= MAX_EXHAUSTIVE_NODES;
        return new Bisection((int) width(topology, Double.POSITIVE_INFINITY), isProven);
    }

    /** What can pass from one half to the other, in links' worth, if no router carries more than so many. */
    public static double width(Topology topology, double linksPerRouter) {
        int nodes = topology.nodes();
        if (topology.shape() instanceof Hub hub) {
            int links = Math.min(nodes / 2, hub.isBus() ? 1 : nodes);
            return Math.min(links, linksPerRouter);
        }
        MinCut cut = new MinCut(topology, linksPerRouter);
        long best = Long.MAX_VALUE;
        for (IntPredicate half : nodes <= MAX_EXHAUSTIVE_NODES ? allHalves(nodes) : likelyHalves(topology)) {
            best = cut.size(half, best);
        }
        return (double) best / MinCut.LINK;
    }

    private static List<IntPredicate> allHalves(int nodes) {
        return IntStream.range(0, 1 << nodes)
                .filter(set -> Integer.bitCount(set) == nodes / 2)
                .<IntPredicate>mapToObj(set -> node -> (set >> node & 1) != 0)
                .toList();
    }

    private static List<IntPredicate> likelyHalves(Topology topology) {
        int nodes = topology.nodes();
        List<IntPredicate> halves = new ArrayList<>();
        halves.add(node -> node < nodes / 2);
        IntStream.iterate(1, bit -> bit < nodes, bit -> 2 * bit)
                .forEach(bit -> halves.add(lowerHalf(nodes, node -> node & bit)));
        for (int centre = 0; centre < CENTRES; centre++) {
            short[] distances = topology.distancesTo(topology.exit(centre * nodes / CENTRES));
            halves.add(lowerHalf(nodes, node -> distances[topology.entry(node)]));
        }
        double[] values = smoothestValues(topology);
        halves.add(lowerHalf(nodes, node -> values[topology.entry(node)]));
        return halves;
    }

    /** Values that differ little across links, by letting random ones diffuse: roughly the Fiedler vector. */
    private static double[] smoothestValues(Topology topology) {
        List<Topology.Cable> cables = topology.cables();
        int mostLinks = IntStream.range(0, topology.routers())
                .map(router -> topology.ports(router) + topology.linksInto(router))
                .reduce(1, Math::max);
        double[] values = new SplittableRandom(0).doubles(topology.routers()).toArray();
        for (int round = 0; round < DIFFUSION_ROUNDS; round++) {
            double[] before = values.clone();
            for (Topology.Cable cable : cables) {
                double flow = (before[cable.from()] - before[cable.to()]) / (2 * mostLinks);
                values[cable.from()] -= flow;
                values[cable.to()] += flow;
            }
            // If the mean stayed in, rounding would soon swamp the differences.
            double mean = DoubleStream.of(values).average().orElse(0);
            Arrays.setAll(values, router -> values[router] - mean);
        }
        return values;
    }

    private static IntPredicate lowerHalf(int nodes, IntToDoubleFunction key) {
        boolean[] chosen = new boolean[nodes];
        IntStream.range(0, nodes)
                .boxed()
                .sorted(Comparator.comparingDouble(key::applyAsDouble))
                .limit(nodes / 2)
                .forEach(node -> chosen[node] = true);
        return node -> chosen[node];
    }
}
