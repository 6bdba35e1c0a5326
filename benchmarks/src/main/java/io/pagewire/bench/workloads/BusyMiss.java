package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import io.pagewire.SharedLongArray;
import io.pagewire.bench.members.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Rank 0 misses on scattered pages, now and then, while their home computes and makes no call to Pagewire. */
public final class BusyMiss implements Workload {
    public static final String MEDIAN = "busy-miss-median";
    public static final String P99 = "busy-miss-p99";

    private static final int PER_BATCH = 50;
    private static final long PAUSE_NS = 100_000;
    private static final long BUSY_NS = 25_000_000;

    /** A miss that began later might be served from the next barrier. */
    private static final long LAST_START_NS = 20_000_000;

    /** Pages this far apart, in no order, give fetching ahead nothing to find. */
    private static final int PAGES_APART = 16;

    private static final int RING_PAGES = 1 << 14;

    private final Dsm dsm;
    private final SharedLongArray array;
    private final List<Integer> ring =
            new ArrayList<>(IntStream.range(0, RING_PAGES).boxed().toList());
    private final long[] values = new long[Read.LONGS_PER_PAGE];
    private DoubleStream.Builder timesNs = DoubleStream.builder();
    private long batch;
    private long faultsBefore;
    private int reads;

    public BusyMiss(Dsm dsm) {
        this.dsm = dsm;
        array = dsm.longArray("busy", (long) RING_PAGES * PAGES_APART * values.length);
        Collections.shuffle(ring, new Random(1));
    }

    @Override
    public void prepare() {
        batch++;
        for (int page = 0; page < PER_BATCH && dsm.rank() == Member.WRITER; page++) {
            array.fill(start(page), values.length, batch + page);
        }
        faultsBefore = dsm.stats().remoteFaults();
        dsm.barrier();
    }

    @Override
    public void run() {
        if (dsm.rank() == Member.WRITER) {
            compute(BUSY_NS);
            return;
        }
        long firstNs = System.nanoTime();
        for (reads = 0; reads < PER_BATCH && (reads == 0 || System.nanoTime() - firstNs < LAST_START_NS); reads++) {
            compute(PAUSE_NS);
            long from = start(reads);
            long startNs = System.nanoTime();
            array.get(from, values, 0, values.length);
            timesNs.add((double) (System.nanoTime() - startNs));
            for (long value : values) expect("a value read", value, batch + reads);
        }
    }

    @Override
    public long verify() {
        dsm.barrier();
        expect("the number of misses", dsm.stats().remoteFaults() - faultsBefore, reads);
        return Math.max(1, reads);
    }

    @Override
    public Map<String, Double> takeFigures() {
        double[] sorted = timesNs.build().sorted().toArray();
        timesNs = DoubleStream.builder();
        if (sorted.length == 0) return Map.of();
        return Map.of(MEDIAN, sorted[sorted.length / 2], P99, sorted[(int) Math.ceil(0.99 * sorted.length) - 1]);
    }

    private long start(int page) {
        return (long) ring.get((int) ((batch * PER_BATCH + page) % RING_PAGES)) * PAGES_APART * values.length;
    }

    private static void compute(long durationNs) {
        long endNs = System.nanoTime() + durationNs;
        while (System.nanoTime() - endNs < 0) Thread.onSpinWait();
    }
}
