package io.pagewire.apps.kernels.treadmarks.tsp;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A symmetric travelling-salesman problem, which never changes. Cities are numbered from 0. */
final class Instance {
    static final int MAX_CITIES = 500;

    /** With this limit every tour's length is exact as a {@code double} too, so JSON readers do not round it. */
    static final long MAX_WEIGHT = 1_000_000_000_000L;

    /** Gives the weight of the edge between two cities. */
    @FunctionalInterface
    interface Weights {
        long between(int a, int b);
    }

    private final String name;
    private final long[][] weights;

    /** Asks for each edge once, with the lower city first. */
    Instance(String name, int cities, Weights source) {
        this.name = name;
        weights = new long[cities][cities];
        for (int a = 0; a < cities; a++) {
            for (int b = a + 1; b < cities; b++) {
                weights[a][b] = source.between(a, b);
                weights[b][a] = weights[a][b];
            }
        }
    }

    String name() {
        return name;
    }

    int cities() {
        return weights.length;
    }

    long weight(int a, int b) {
        return weights[a][b];
    }

    /** Returns a hash of the weights that is the same in every JVM. */
    long fingerprint() {
        return Arrays.deepHashCode(weights);
    }

    /** Returns the largest magnitude of any weight. */
    long largestWeight() {
        return Arrays.stream(weights)
                .flatMapToLong(Arrays::stream)
                .map(Math::abs)
                .max()
                .orElse(0);
    }

    /** Returns the length of a round trip, including the edge back to its start. */
    long length(int[] tour) {
        long length = 0;
        for (int i = 0; i < tour.length; i++) length += weights[tour[i]][tour[(i + 1) % tour.length]];
        return length;
    }

    /**
     * Returns a positive number that divides the difference between any two tours, such as 2 on a Manhattan grid. A
     * tour's length is a constant less the savings of its edges away from city 0, and all tours have equally many.
     */
    long lengthStep() {
        long step = 0;
        for (int a = 1; a < cities(); a++) {
            for (int b = a + 1; b < cities(); b++) step = gcd(Math.abs(saving(a, b) - saving(1, 2)), step);
        }
        return Math.max(1, step);
    }

    private long saving(int a, int b) {
        return weights[0][a] + weights[0][b] - weights[a][b];
    }

    private static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    /** Tells whether every city appears exactly once. */
    boolean isTour(int[] tour) {
        return Arrays.equals(
                Arrays.stream(tour).sorted().toArray(),
                IntStream.range(0, cities()).toArray());
    }
}
