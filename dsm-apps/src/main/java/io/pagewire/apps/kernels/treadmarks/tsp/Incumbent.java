package io.pagewire.apps.kernels.treadmarks.tsp;

import java.util.stream.IntStream;

/** The shortest tour that one thread knows of, and so the length that a subproblem must beat. */
final class Incumbent {
    private final Instance instance;
    private final long lengthStep;
    private int[] tour;
    private long length;

    /** Starts with the cities in their own order. */
    Incumbent(Instance instance) {
        this(instance, IntStream.range(0, instance.cities()).toArray());
    }

    Incumbent(Instance instance, int[] tour) {
        this.instance = instance;
        this.tour = tour.clone();
        lengthStep = instance.lengthStep();
        length = instance.length(tour);
    }

    void offer(int[] candidate) {
        long candidateLength = instance.length(candidate);
        if (candidateLength < length) {
            tour = candidate.clone();
            length = candidateLength;
        }
    }

    int[] tour() {
        return tour;
    }

    long length() {
        return length;
    }

    String status() {
        return "the shortest tour so far is " + length;
    }

    /** Returns the greatest length that a shorter tour can have. */
    long target() {
        return length - lengthStep;
    }

    /** Tells whether the subproblem is known to hold no shorter tour. */
    boolean prunes(Subproblem problem) {
        return problem.bound() > target();
    }
}
