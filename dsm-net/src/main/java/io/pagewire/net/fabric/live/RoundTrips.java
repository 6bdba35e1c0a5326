package io.pagewire.net.fabric.live;

import io.pagewire.net.fabric.Profile;
import java.io.IOException;
import java.util.Arrays;

/** Measures round trips between two nodes through a live fabric. Each of the three has its own socket and threads. */
public final class RoundTrips implements AutoCloseable {
    /**
     * Some round trips, in real nanoseconds.
     *
     * @param modelNs what the model says of one, times the slowdown
     */
    public record Sample(double modelNs, double medianNs, double meanNs, double p99Ns, Timing timing) {}

    private final Rehearsal rehearsal;
    private final int slowdown;
    private final LiveFabric fabric;
    private final Echo asker;
    private final Echo answerer;

    public RoundTrips(Profile profile, int slowdown) throws IOException {
        this.slowdown = slowdown;
        rehearsal = new Rehearsal(profile, 2);
        fabric = LiveFabric.start(
                LiveFabric.onLoopback(0), null, profile, nodes -> slowdown, Impairments.NONE, summary -> {});
        try {
            asker = node(0);
            answerer = node(1);
        } catch (IOException | RuntimeException e) {
            fabric.close();
            throw e;
        }
        // Not forked by the node, which would then take this thread for a second one of its own that computes.
        Thread waiter = new Thread(() -> answerer.awaitStop(false), "pagewire-echo");
        waiter.setDaemon(true);
        waiter.start();
    }

    private Echo node(int rank) throws IOException {
        Echo echo = new Echo(LiveFabric.bind(0, "pagewire-echo-" + rank), fabric.address(), rank);
        echo.host().start(echo);
        return echo;
    }

    public int maxDatagramBytes() {
        return asker.host().port().maxDatagramBytes();
    }

    /** Bounces a datagram of this length for about so long, and at least three times. */
    public Sample measure(int bytes, long durationNs) throws InterruptedException {
        long modelNs = rehearsal.roundTripNs(bytes) * slowdown;
        Lateness before = lateness();
        long[] timesNs = new long[(int) Math.max(3, Math.min(1 << 20, durationNs / Math.max(1, modelNs)))];
        long startNs = System.nanoTime();
        int count = 0;
        while (count < timesNs.length && (count < 3 || System.nanoTime() - startNs < durationNs)) {
            timesNs[count++] = asker.roundTripNs(bytes, modelNs);
        }
        Arrays.sort(timesNs, 0, count);
        return new Sample(
                modelNs,
                timesNs[count / 2],
                Arrays.stream(timesNs, 0, count).average().orElseThrow(),
                timesNs[count * 99 / 100],
                asker.host().timing().with(lateness().minus(before)));
    }

    private Lateness lateness() {
        return asker.host().timing().lateness().plus(answerer.host().timing().lateness());
    }

    @Override
    public void close() {
        asker.awaitStop(true);
        answerer.awaitStop(true);
        fabric.close();
    }
}
