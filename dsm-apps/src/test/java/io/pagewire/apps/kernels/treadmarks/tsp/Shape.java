package io.pagewire.apps.kernels.treadmarks.tsp;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** Families of seeded instances, most of them awkward for a 1-tree bound. */
enum Shape {
    UNIFORM,
    CLUSTERED,
    COLLINEAR,
    GRID,
    MANHATTAN,
    DUPLICATES,
    TWIN_ROWS,
    ALL_EQUAL,
    ZERO_OR_ONE,
    NEGATIVE,
    HUGE,
    HUGE_AND_CLOSE,
    MISSING_ROADS;

    Instance instance(int cities, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double[][] sites = new double[cities / 2 + 1][];
        Arrays.setAll(sites, site -> point(random, 1000));
        long max = Instance.MAX_WEIGHT;
        Instance.Weights weights = switch (this) {
            case UNIFORM -> plane(cities, Distance.EUC_2D, city -> point(random, 1000));
            case CLUSTERED ->
                plane(cities, Distance.EUC_2D, city -> {
                    double[] centre = sites[city % Math.min(5, sites.length)];
                    return new double[] {centre[0] * 100 + random.nextInt(50), centre[1] * 100 + random.nextInt(50)};
                });
            case COLLINEAR ->
                plane(cities, Distance.EUC_2D, city -> {
                    double x = random.nextInt(1_000_000);
                    return new double[] {x, 0.7 * x};
                });
            case GRID -> plane(cities, Distance.EUC_2D, city -> new double[] {city % 7 * 100, city / 7 * 100});
            case MANHATTAN -> plane(cities, Distance.MAN_2D, city -> point(random, 20));
            case DUPLICATES -> plane(cities, Distance.EUC_2D, city -> sites[random.nextInt(sites.length)]);
            case TWIN_ROWS -> {
                int[] kind = random.ints(cities, 0, sites.length).toArray();
                long[] table = random.longs((long) cities * cities, 0, 100).toArray();
                yield (a, b) -> table[Math.min(kind[a], kind[b]) * cities + Math.max(kind[a], kind[b])];
            }
            case ALL_EQUAL -> (a, b) -> (seed % 3 - 1) * max;
            case ZERO_OR_ONE -> (a, b) -> random.nextInt(cities) < 3 ? 0 : 1;
            case NEGATIVE -> (a, b) -> random.nextInt(-100, 20);
            case HUGE -> (a, b) -> random.nextLong(-max, max + 1);
            case HUGE_AND_CLOSE -> (a, b) -> max - random.nextInt(50);
            case MISSING_ROADS -> (a, b) -> random.nextInt(cities) < 6 ? random.nextInt(100) : max;
        };
        return new Instance(this + " of " + cities + " cities, seed " + seed, cities, weights);
    }

    private static double[] point(SplittableRandom random, int side) {
        return new double[] {random.nextInt(side), random.nextInt(side)};
    }

    private static Instance.Weights plane(int cities, Distance distance, IntFunction<double[]> place) {
        double[][] points = new double[cities][];
        Arrays.setAll(points, place);
        return (a, b) -> (long) distance.between(points[a], points[b]);
    }
}
