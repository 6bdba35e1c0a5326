package io.pagewire.net.fabric.live;

import io.pagewire.net.fabric.Profile;
import java.io.IOException;

/** Finds by trial how much a profile must be slowed for this host to keep its timing. Slowdowns go 1, 2, 5, 10... */
public final class Calibration {
    public static final int MAX_SLOWDOWN = 1_000_000;

    /** No host passes two datagrams through a router in less. */
    private static final long MIN_ROUND_TRIP_NS = 200_000;

    /** A host that cannot keep this is too busy for any slowdown to help, and the run will say so. */
    private static final long MAX_ROUND_TRIP_NS = 20_000_000;

    private static final long TRIAL_NS = 100_000_000;
    private static final int WARMING_TRIALS = 6;

    /** Half of what a run may have, since a trial has nothing to compute. */
    private static final double TRIAL_TOLERANCE = Lateness.TOLERANCE / 2;

    /** The router's two system calls for a datagram, and its waking. */
    private static final long ROUTING_NS = 25_000;

    private static final int HEADROOM = 2;

    private final Profile profile;
    private final int pairSlowdown;

    private Calibration(Profile profile, int pairSlowdown) {
        this.profile = profile;
        this.pairSlowdown = pairSlowdown;
    }

    /** Tries ever larger slowdowns, until the median round trip of two neighbours is the model's. */
    public static Calibration of(Profile profile) throws IOException, InterruptedException {
        long modelledNs = Math.max(1, new Rehearsal(profile, 2).roundTripNs(Rehearsal.SMALL_BYTES));
        int slowdown = roundUp((double) MIN_ROUND_TRIP_NS / modelledNs);
        for (int trials = WARMING_TRIALS; slowdown < MAX_SLOWDOWN; trials = 1) {
            if (keeps(profile, slowdown, trials) || modelledNs * slowdown >= MAX_ROUND_TRIP_NS) break;
            slowdown = roundUp(slowdown + 1);
        }
        return new Calibration(profile, slowdown);
    }

    private static boolean keeps(Profile profile, int slowdown, int trials) throws IOException, InterruptedException {
        try (RoundTrips trips = new RoundTrips(profile, slowdown)) {
            for (int trial = 0; trial < trials; trial++) {
                RoundTrips.Sample sample = trips.measure(Rehearsal.SMALL_BYTES, TRIAL_NS);
                if (sample.medianNs() <= sample.modelNs() * (1 + TRIAL_TOLERANCE)) return true;
            }
            return false;
        }
    }

    /** Returns the slowdown for a job, which also allows for nodes that share cores, and for a model in full use. */
    public int slowdownFor(int nodes) {
        double nodesPerCore = Math.max(1, (double) nodes / Runtime.getRuntime().availableProcessors());
        int least = roundUp(pairSlowdown * nodesPerCore);
        return Math.max(least, roundUp(slowdownUnderLoad(nodes, least)));
    }

    /** Times the model with every node sending. The best trial counts, since the first ones are not yet compiled. */
    private double slowdownUnderLoad(int nodes, int enough) {
        Rehearsal rehearsal = new Rehearsal(profile, nodes);
        double best = Double.MAX_VALUE;
        long startNs = System.nanoTime();
        while (best > enough && System.nanoTime() - startNs < WARMING_TRIALS * TRIAL_NS) {
            long beforeNs = System.nanoTime();
            long modelledNs = Math.max(1, rehearsal.exchangeNs(profile.maxDatagramBytes()));
            long realNs = System.nanoTime() - beforeNs + nodes * ROUTING_NS;
            best = Math.min(best, (double) HEADROOM * realNs / modelledNs);
        }
        return best;
    }

    static int roundUp(double least) {
        for (int decade = 1; decade < MAX_SLOWDOWN; decade *= 10) {
            for (int step : new int[] {1, 2, 5}) {
                if (step * decade >= least) return step * decade;
            }
        }
        return MAX_SLOWDOWN;
    }
}
