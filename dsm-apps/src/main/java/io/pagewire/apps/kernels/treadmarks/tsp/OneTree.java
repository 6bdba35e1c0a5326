package io.pagewire.apps.kernels.treadmarks.tsp;

import static io.pagewire.apps.kernels.treadmarks.tsp.Subproblem.NONE;

import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;

/**
 * Held and Karp's lower bound. A 1-tree is a spanning tree of the cities but 0, and two edges at city 0. Every tour is
 * one, so none is shorter than the cheapest. That stays so when each city's penalty is added to its edges and twice
 * the penalties are taken off the total.
 *
 * <p>Costs are weights times {@link #scale}, in exact integers, so rounding cannot make a bound too high. Weights are
 * within 2^48 and penalties within 2^50, so sums over 500 cities stay below 2^62.
 */
final class OneTree {
    static final long MAX_PENALTY = 1L << 50;
    private static final int WEIGHT_BITS = 48;

    /** Taken off the cost of a required edge, which puts it before every free one. */
    private static final long REQUIRED_DISCOUNT = 1L << 56;

    private static final long UNREACHED = Long.MAX_VALUE;

    private final Instance instance;
    private final int cities;
    private final long scale;

    // The loaded subproblem's edges, city by city.
    private final int[] firstEdge;
    private final int[] edgeEnd;
    private final long[] edgeCost;

    // Prim's algorithm keeps the cities outside the tree packed at the front of these two.
    private final int[] outside;
    private final long[] keys;
    private final int[] placeOutside;

    private final int[] ends;
    private final int[] parent;
    private final int[] degree;
    private long value;

    OneTree(Instance instance) {
        this.instance = instance;
        cities = instance.cities();
        scale = 1L << (WEIGHT_BITS - Long.SIZE + Long.numberOfLeadingZeros(instance.largestWeight() | 1));
        firstEdge = new int[cities + 1];
        edgeEnd = new int[cities * cities];
        edgeCost = new long[cities * cities];
        outside = new int[cities];
        keys = new long[cities + 1];
        placeOutside = new int[cities];
        ends = new int[2 * cities];
        parent = new int[cities];
        degree = new int[cities];
    }

    long scale() {
        return scale;
    }

    /** Takes the subproblem's edges as they are now. */
    void load(Subproblem problem) {
        int count = 0;
        for (int a = 0; a < cities; a++) {
            for (int b = problem.nextAllowed(a, 1); b != NONE; b = problem.nextAllowed(a, b + 1)) {
                edgeEnd[count] = b;
                edgeCost[count++] = instance.weight(a, b) * scale - (problem.isRequired(a, b) ? REQUIRED_DISCOUNT : 0);
            }
            firstEdge[a + 1] = count;
        }
    }

    /** Finds the cheapest 1-tree, and returns false if the edges do not connect the cities. */
    boolean compute(long[] penalties) {
        Arrays.fill(degree, 0);
        value = 0;
        for (long penalty : penalties) value -= 2 * penalty;
        if (!span(penalties)) return false;
        int first = cheapestAtZero(penalties, NONE);
        addEdge(cities - 2, 0, first, penalties);
        addEdge(cities - 1, 0, cheapestAtZero(penalties, first), penalties);
        return true;
    }

    private boolean span(long[] penalties) {
        int remaining = cities - 2;
        for (int place = 0; place < remaining; place++) {
            outside[place] = place + 2;
            placeOutside[place + 2] = place;
            keys[place] = UNREACHED;
        }
        // Cities inside the tree share one key that nothing undercuts, which saves a test on every edge.
        keys[cities] = Long.MIN_VALUE;
        int city = 1;
        while (remaining > 0) {
            placeOutside[city] = cities;
            relax(city, penalties);
            int place = lowestKey(remaining);
            if (keys[place] == UNREACHED) return false;
            city = outside[place];
            addEdge(cities - 2 - remaining, parent[city], city, penalties);
            remaining--;
            outside[place] = outside[remaining];
            keys[place] = keys[remaining];
            placeOutside[outside[place]] = place;
        }
        return true;
    }

    private void relax(int city, long[] penalties) {
        long penalty = penalties[city];
        for (int edge = firstEdge[city]; edge < firstEdge[city + 1]; edge++) {
            int other = edgeEnd[edge];
            long key = edgeCost[edge] + penalty + penalties[other];
            if (key < keys[placeOutside[other]]) {
                keys[placeOutside[other]] = key;
                parent[other] = city;
            }
        }
    }

    private int lowestKey(int count) {
        int lowest = 0;
        long lowestKey = keys[0];
        for (int place = 1; place < count; place++) {
            if (keys[place] < lowestKey) {
                lowest = place;
                lowestKey = keys[place];
            }
        }
        return lowest;
    }

    private int cheapestAtZero(long[] penalties, int except) {
        int cheapest = NONE;
        long cheapestKey = UNREACHED;
        for (int edge = 0; edge < firstEdge[1]; edge++) {
            long key = edgeCost[edge] + penalties[edgeEnd[edge]];
            if (key < cheapestKey && edgeEnd[edge] != except) {
                cheapest = edgeEnd[edge];
                cheapestKey = key;
            }
        }
        return cheapest;
    }

    private void addEdge(int edge, int from, int to, long[] penalties) {
        ends[2 * edge] = from;
        ends[2 * edge + 1] = to;
        degree[from]++;
        degree[to]++;
        value += cost(from, to, penalties);
    }

    long cost(int a, int b, long[] penalties) {
        return instance.weight(a, b) * scale + penalties[a] + penalties[b];
    }

    /** Returns the bound, scaled. */
    long value() {
        return value;
    }

    /** Returns the difference between the longest and the shortest edge, scaled, and at least one unit. */
    long spread() {
        LongSummaryStatistics weights = IntStream.range(0, cities)
                .mapToLong(edge -> instance.weight(from(edge), to(edge)))
                .summaryStatistics();
        return Math.max(1, weights.getMax() - weights.getMin()) * scale;
    }

    /** Turns a scaled bound into a length. It may round up because every tour's length is whole. */
    long toLength(long scaled) {
        return -Math.floorDiv(-scaled, scale);
    }

    /** There are as many edges as cities. Each leads from the tree so far to a new city; the last two are city 0's. */
    int from(int edge) {
        return ends[2 * edge];
    }

    int to(int edge) {
        return ends[2 * edge + 1];
    }

    int degree(int city) {
        return degree[city];
    }

    boolean isTour() {
        for (int count : degree) {
            if (count != 2) return false;
        }
        return true;
    }

    /** Returns the cities in order, given that this is a tour. */
    int[] tour() {
        // With a city's two neighbours folded together, knowing one gives the other.
        int[] neighbours = new int[cities];
        for (int i = 0; i < ends.length; i++) neighbours[ends[i]] ^= ends[i ^ 1];
        int[] tour = new int[cities];
        tour[1] = to(cities - 1);
        for (int i = 2; i < cities; i++) tour[i] = neighbours[tour[i - 1]] ^ tour[i - 2];
        return tour;
    }
}
