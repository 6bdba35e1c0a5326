package io.pagewire.apps.kernels.treadmarks.linkage;

import io.pagewire.apps.kernel.ProgressSink;

/** A recombination fraction between the disease and the first marker, with its likelihood. */
record Estimate(double theta, double logLikelihood) {
    private static final double GOLDEN_SECTION = (3 - Math.sqrt(5)) / 2;

    /** Returns the likeliest of this many fractions, which a golden-section search picks between 0 and 1/2. */
    static Estimate search(Peeler peeler, int steps, ProgressSink progress) {
        double low = 0;
        double high = 0.5;
        Estimate best = at(peeler, GOLDEN_SECTION * high);
        for (int step = 1; step < steps; step++) {
            progress.progress("step", step, steps);
            double far = high - best.theta > best.theta - low ? high : low;
            Estimate trial = at(peeler, best.theta + GOLDEN_SECTION * (far - best.theta));
            Estimate worse = trial;
            if (trial.logLikelihood > best.logLikelihood) {
                worse = best;
                best = trial;
            }
            if (worse.theta < best.theta) low = worse.theta;
            else high = worse.theta;
        }
        return best;
    }

    private static Estimate at(Peeler peeler, double theta) {
        return new Estimate(theta, peeler.logLikelihood(theta));
    }
}
