package io.pagewire.net.fabric.traffic;

import io.pagewire.net.fabric.engine.Design;
import io.pagewire.net.fabric.engine.Message;
import io.pagewire.net.fabric.engine.Network;
import io.pagewire.net.fabric.engine.Timing;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * One run at one load. In each cycle, which is a flit's time, each node creates a packet with a fixed probability.
 * With replies, each that arrives is answered by one as long, and the load counts both.
 *
 * <p>A node's next packet is drawn only when the one before starts to leave, and keeps the time at which it would
 * have been created. So an overloaded node's queue takes no memory, and cycles without packets take no time.
 */
final class Trial implements Network.Listener {
    /** An overloaded run ends at this multiple of the time to the end of measuring. */
    static final int PATIENCE = 3;

    private static final int DRAIN_STEPS = 100;

    /** A node is backlogged if its queue reaches back over this share of the run, and this many packets' time. */
    private static final double BACKLOG_SHARE = 0.03;

    private static final int BACKLOG_PACKETS = 50;

    private static final class Probe extends Message {
        final int from;
        final boolean isAnswer;
        /** For an answer, that of its request. */
        final long createdAt;

        Probe(int from, int to, int bytes, boolean isAnswer, long createdAt) {
            super(from, to, bytes, isAnswer);
            this.isAnswer = isAnswer;
            this.from = from;
            this.createdAt = createdAt;
        }
    }

    private final Network network;
    private final Pattern pattern;
    private final boolean hasReplies;
    private final SplittableRandom random;
    private final double load;
    private final int bytes;
    private final long cycle;
    private final long packetTime;
    private final double logIdle;
    private final long start;
    private final long end;
    /** When each node's latest packet was created. */
    private final long[] latest;

    private int nodesBehind;
    private long measured;
    private long arrived;
    private long arrivedInWindow;
    /** The measured packets' arrival times less their creation times. */
    private double latencySum;

    Trial(Design design, Pattern pattern, boolean hasReplies, long seed, double load, long warmUpCycles, long cycles) {
        this.hasReplies = hasReplies;
        this.pattern = pattern;
        this.load = load;
        random = new SplittableRandom(seed);
        network = new Network(design, random.nextLong(), this);
        bytes = design.hardware().framing().packetBytes();
        packetTime = design.hardware().packetTime();
        cycle = cycleOf(design);
        logIdle = StrictMath.log1p(-load * cycle / packetTime / (hasReplies ? 2 : 1));
        start = warmUpCycles * cycle;
        end = start + cycles * cycle;
        latest = new long[design.topology().nodes()];
        Arrays.fill(latest, -cycle);
        nodesBehind = latest.length;
    }

    static long cycleOf(Design design) {
        return Math.min(design.hardware().flitTime(), design.hardware().packetTime());
    }

    LoadPoint run() {
        for (int node = 0; node < latest.length; node++) submitNext(node);
        network.runUntil(end);
        double backlog = Math.max(BACKLOG_SHARE * end, (double) BACKLOG_PACKETS * packetTime);
        long backlogged = Arrays.stream(latest).filter(at -> end - at > backlog).count();
        while ((nodesBehind > 0 || arrived < measured) && network.now() < PATIENCE * end) {
            network.runUntil(network.now() + end / DRAIN_STEPS + 1);
        }
        for (int node = 0; node < latest.length; node++) {
            while (latest[node] < end) create(node);
        }
        double total = latencySum + (double) (measured - arrived) * network.now();
        return new LoadPoint(
                load,
                (double) arrivedInWindow * packetTime / latest.length / (end - start),
                total / measured / Timing.PS_PER_NS,
                arrived == measured,
                (int) backlogged,
                network.flitHops());
    }

    private void submitNext(int node) {
        long createdAt = create(node);
        int to = pattern.destination(node, latest.length, random);
        network.submit(new Probe(node, to, bytes, false, createdAt), createdAt);
    }

    /** Draws the time of a node's next packet, a geometric number of cycles on. */
    private long create(int node) {
        long before = latest[node];
        long createdAt = before + cycle * (1 + (long) (StrictMath.log(1 - random.nextDouble()) / logIdle));
        latest[node] = createdAt;
        if (before < end && createdAt >= end) nodesBehind--;
        if (isInWindow(createdAt)) {
            measured++;
            latencySum -= createdAt;
        }
        return createdAt;
    }

    private boolean isInWindow(long time) {
        return time >= start && time < end;
    }

    @Override
    public void onStart(Message message) {
        Probe probe = (Probe) message;
        if (!probe.isAnswer) submitNext(probe.from);
    }

    @Override
    public void onArrival(Message message, int node, long time) {
        if (isInWindow(time)) arrivedInWindow++;
        Probe probe = (Probe) message;
        if (hasReplies && !probe.isAnswer) {
            network.submit(new Probe(node, probe.from, bytes, true, probe.createdAt), time);
        } else if (isInWindow(probe.createdAt)) {
            arrived++;
            latencySum += time;
        }
    }
}
