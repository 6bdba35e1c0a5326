package io.pagewire.bench.wide;

import io.pagewire.Dsm;
import io.pagewire.Range;
import io.pagewire.Reduction;
import io.pagewire.Worker;
import io.pagewire.bench.figures.Spread;
import io.pagewire.bench.ranks.Orders;
import io.pagewire.bench.ranks.Reports;
import io.pagewire.bench.workloads.Scale;
import java.util.List;
import java.util.function.Consumer;

/** The main class of the survey's two nodes. Its tasks are the names of probes. */
public final class Survey {
    private static final int REPETITIONS = 5;
    private static final int MOST_TIMES = 1 << 24;
    private static final int MOST_GROWTH = 8;

    private final Dsm dsm;
    private int cells;

    private Survey(Dsm dsm) {
        this.dsm = dsm;
    }

    public static void main(String[] args) {
        Orders orders = Orders.parse(args);
        List<Probe> probes = Probe.matching(List.of()).stream()
                .filter(probe -> orders.tasks().contains(probe.name()))
                .toList();
        boolean isQuick = orders.scale() == Scale.QUICK;
        try (Dsm dsm = Dsm.join()) {
            Survey survey = new Survey(dsm);
            // All run before any is measured, so shared code has the mixed profile of a program that uses everything.
            for (Probe probe : isQuick ? List.<Probe>of() : probes) {
                survey.measure(probe, probe.sizes().small(), 1, orders.warmUpSeconds());
            }
            for (Probe probe : probes) {
                for (int size :
                        isQuick ? List.of(probe.sizes().small()) : probe.sizes().all()) {
                    for (int threads : probe.hasThreads() ? List.of(1, Probe.THREADS) : List.of(1)) {
                        double cost = survey.measure(probe, size, threads, orders.seconds());
                        if (dsm.rank() == 0) Reports.cost(probe.key(size, threads), cost);
                    }
                }
            }
            dsm.barrier();
            if (dsm.rank() == 0) System.out.println(Reports.FINISHED);
        }
    }

    private double measure(Probe probe, int size, int threads, double seconds) {
        String name = probe.name() + " " + cells++;
        double[] cost = new double[1];
        Consumer<Worker> body = worker -> {
            Operation operation = probe.open().apply(new Cell(dsm, worker, size, name));
            double median = medianCost(operation, worker, seconds * 1e9);
            operation.finish();
            if (worker.index() == 0) cost[0] = median;
        };
        if (threads == 1) body.accept(new Solo(dsm));
        else dsm.parallel(threads, body);
        return cost[0];
    }

    /** Runs grow until they last their share of the time. Every thread sees the same times, so all decide alike. */
    private double medianCost(Operation operation, Worker worker, double durationNs) {
        double wantedNs = durationNs / (REPETITIONS + 1);
        double[] costs = new double[durationNs > 0 ? REPETITIONS : 1];
        int times = 1;
        for (int done = 0; done < costs.length; ) {
            worker.barrier();
            long startNs = System.nanoTime();
            long units = operation.run(times);
            long endNs = System.nanoTime();
            // From the first start to the last end among rank 0's threads.
            boolean isTimed = dsm.rank() == 0;
            long elapsedNs = worker.allReduce(isTimed ? endNs : Long.MIN_VALUE, Reduction.MAX)
                    - worker.allReduce(isTimed ? startNs : Long.MAX_VALUE, Reduction.MIN);
            double cost = (double) elapsedNs / worker.allReduce(units, Reduction.SUM);
            if (2 * elapsedNs >= wantedNs || times == MOST_TIMES) costs[done++] = cost;
            double growth = Math.min(MOST_GROWTH, wantedNs / Math.max(1, elapsedNs));
            if (growth > 1) times = (int) Math.min(MOST_TIMES, Math.ceil(times * growth));
        }
        return Spread.of(costs).median();
    }

    /** A node's only thread, outside {@code parallel}, so that it times the node's own collectives. */
    private record Solo(Dsm dsm) implements Worker {
        @Override
        public int index() {
            return dsm.rank();
        }

        @Override
        public int count() {
            return dsm.size();
        }

        @Override
        public Range share(long from, long to) {
            return new Range(from + (to - from) * index() / count(), from + (to - from) * (index() + 1) / count());
        }

        @Override
        public void barrier() {
            dsm.barrier();
        }

        @Override
        public double allReduce(double value, Reduction reduction) {
            return dsm.allReduce(value, reduction);
        }

        @Override
        public long allReduce(long value, Reduction reduction) {
            return dsm.allReduce(value, reduction);
        }
    }
}
