package io.pagewire.net.fabric.traffic;

import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.engine.Design;
import io.pagewire.net.fabric.engine.Framing;
import io.pagewire.net.fabric.engine.Message;
import io.pagewire.net.fabric.engine.Network;
import io.pagewire.net.fabric.engine.Timing;
import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.ProfileException;
import java.util.SplittableRandom;

/**
 * Measures a profile's network alone, without the costs at its ends, under a pattern of full packets. On a profile
 * {@linkplain Profile#withReplies with replies} each is answered, and latency is that of the round trip.
 */
public final class Sweep {
    public static final double MIN_LOAD = 1e-4;

    /** A run costs in proportion to its flits, and lasts for dozens of packets' time at least. */
    public static final int MAX_PACKET_FLITS = 4096;

    /** Of packets longer than this, so many fewer are measured that the flits stay the same. */
    private static final double LONG_PACKET_FLITS = 64;

    private static final int MIN_WARM_UP_CYCLES = 3000;
    /** Enough for a mean latency that is good to about 1%, short of saturation. */
    private static final int MIN_PACKETS = 50_000;

    private static final int MIN_PACKETS_TO_BISECT = 10_000;
    private static final int LONE_PACKETS = 8192;
    private static final int SATURATED_LATENCY_FACTOR = 3;
    private static final double SATURATION_PRECISION = 0.01;

    private final Design design;
    private final Pattern pattern;
    private final boolean hasReplies;
    private final double sampleShare;
    private final long seed;
    private final double zeroLoadLatencyNs;

    /** Throws a {@link ProfileException} if the network can deadlock, or the pattern does not fit it. */
    public Sweep(Profile profile, int nodes, Pattern pattern, long seed) {
        this.pattern = pattern;
        this.seed = seed;
        hasReplies = profile.hasReplies();
        Framing framing = profile.hardware().framing();
        int flits = framing.flits(framing.packetBytes());
        if (flits > MAX_PACKET_FLITS) {
            String cause = "makes " + flits + " flits, and a sweep takes " + MAX_PACKET_FLITS + "; raise flit-bytes";
            throw profile.settings().error(Key.PACKET_BYTES, cause);
        }
        sampleShare = Math.min(1, LONG_PACKET_FLITS / flits);
        pattern.requireFit(nodes);
        design = profile.withoutGaps().checkedDesign(nodes);
        zeroLoadLatencyNs = loneLatencyNs(nodes);
    }

    /** Every node sends equally often, so this is exact where neither the pattern nor the routing draws lots. */
    private double loneLatencyNs(int nodes) {
        SplittableRandom random = new SplittableRandom(seed);
        long[] arrival = new long[1];
        Network network = new Network(design, seed, (message, node, time) -> arrival[0] = time);
        int packets = Math.max(1, (int) (LONE_PACKETS * sampleShare) / nodes) * nodes;
        double sum = 0;
        for (int packet = 0; packet < packets; packet++) {
            int from = packet % nodes;
            int to = pattern.destination(from, nodes, random);
            int bytes = design.hardware().framing().packetBytes();
            for (int leg = 0; leg < legs(); leg++) {
                long sentAt = network.now();
                network.submit(
                        leg == 0 ? new Message(from, to, bytes, false) : new Message(to, from, bytes, true), sentAt);
                network.runUntil(Long.MAX_VALUE);
                sum += arrival[0] - sentAt;
            }
            requireInTime(3.0 * network.now());
        }
        return sum / packets / Timing.PS_PER_NS;
    }

    private int legs() {
        return hasReplies ? 2 : 1;
    }

    public Design design() {
        return design;
    }

    /** The mean latency of packets that have the network to themselves. */
    public double zeroLoadLatencyNs() {
        return zeroLoadLatencyNs;
    }

    /** Runs for long enough to reach a steady state, if there is one, and to measure it. */
    public LoadPoint at(double load) {
        return measure(load, MIN_PACKETS);
    }

    private LoadPoint measure(double load, int packets) {
        double cycle = Trial.cycleOf(design);
        double warmUp = Math.max(MIN_WARM_UP_CYCLES, 10 * zeroLoadLatencyNs * Timing.PS_PER_NS / cycle);
        double packetsPerCycle =
                load * design.topology().nodes() * cycle / design.hardware().packetTime();
        return at(load, (long) warmUp, (long) Math.max(3 * warmUp, packets * sampleShare / packetsPerCycle));
    }

    /** Measures the packets that are created in so many cycles after a warm-up. Traffic goes on until they are in. */
    public LoadPoint at(double load, long warmUpCycles, long measuredCycles) {
        requireLoad(load);
        requireInTime(((double) warmUpCycles + measuredCycles) * Trial.cycleOf(design) * 2 * Trial.PATIENCE);
        return new Trial(design, pattern, hasReplies, seed, load, warmUpCycles, measuredCycles).run();
    }

    public static void requireLoad(double load) {
        if (Double.isNaN(load) || load < MIN_LOAD || load > 1) {
            throw new ProfileException("a load must be from 0.0001 to 1, not " + load);
        }
    }

    private static void requireInTime(double picoseconds) {
        if (picoseconds >= Long.MAX_VALUE) {
            throw new ProfileException("this network is too slow to sweep: the model's time ends after 100 days");
        }
    }

    /** The load at which latency is three times that at no load, by bisection. */
    public double saturationLoad() {
        double below = MIN_LOAD;
        double above = 1;
        // From below, since a run costs the more the higher its load.
        for (double load = 1.0 / 64; load < above; load *= 2) {
            if (isSaturatedAt(load)) above = load;
            else below = load;
        }
        while (above - below > SATURATION_PRECISION * above) {
            double middle = (below + above) / 2;
            if (isSaturatedAt(middle)) above = middle;
            else below = middle;
        }
        return (below + above) / 2;
    }

    private boolean isSaturatedAt(double load) {
        return isSaturated(measure(load, MIN_PACKETS_TO_BISECT));
    }

    /** Whether latency is more than three times that at no load. */
    public boolean isSaturated(LoadPoint point) {
        return point.meanLatencyNs() > SATURATED_LATENCY_FACTOR * zeroLoadLatencyNs;
    }
}
