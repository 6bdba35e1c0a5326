package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import io.pagewire.Reduction;
import java.util.List;
import java.util.stream.IntStream;

/** The five-point stencil. A batch solves the whole problem from its first values, and the unit is a step. */
public abstract class Stencil implements Workload {
    final int steps;
    private final Problem problem;

    private Stencil(Seat seat, Problem problem) {
        this.problem = problem;
        steps = seat.scaled(problem.steps);
    }

    public static Workload.Factory onArrays(Problem problem, int threads) {
        return seat -> new OnThreads(seat, problem, threads);
    }

    public static Workload.Factory onSpans(Problem problem) {
        return seat -> new OnNodes(seat, problem, new SharedGrids.Spans(seat.dsm(), problem.size));
    }

    public static Workload.Factory onSpansAfterEveryType(Problem problem) {
        return seat -> {
            EveryType.exercise(seat);
            return onSpans(problem).open(seat);
        };
    }

    public static Workload.Factory onElements(Problem problem) {
        return seat -> new OnNodes(seat, problem, new SharedGrids.Elements(seat.dsm(), problem.size));
    }

    abstract long checksum();

    @Override
    public long verify() {
        expect("the checksum", checksum(), steps == problem.steps ? problem.checksum : sequentialChecksum());
        return steps;
    }

    /** A quick run stops early, where no checksum is known. */
    private long sequentialChecksum() {
        Band whole = new Band(new ArrayGrids(problem.size), problem.size, 0, 1);
        whole.reset();
        whole.relax(steps, () -> {});
        return whole.checksum(steps);
    }

    private static final class OnNodes extends Stencil {
        private final Dsm dsm;
        private final Band band;

        OnNodes(Seat seat, Problem problem, Grids grids) {
            super(seat, problem);
            dsm = seat.dsm();
            band = new Band(grids, problem.size, dsm.rank(), dsm.size());
        }

        @Override
        public void prepare() {
            band.reset();
            dsm.barrier();
        }

        @Override
        public void run() {
            band.relax(steps, dsm::barrier);
        }

        @Override
        long checksum() {
            return dsm.allReduce(band.checksum(steps), Reduction.SUM);
        }
    }

    private static final class OnThreads extends Stencil {
        private final List<Band> bands;

        OnThreads(Seat seat, Problem problem, int threads) {
            super(seat, problem);
            Grids grids = new ArrayGrids(problem.size);
            bands = IntStream.range(0, threads)
                    .mapToObj(thread -> new Band(grids, problem.size, thread, threads))
                    .toList();
        }

        @Override
        public void prepare() {
            bands.forEach(Band::reset);
        }

        /** The last step's barrier also tells the caller that the other threads have finished. */
        @Override
        public void run() {
            SpinBarrier barrier = new SpinBarrier(bands.size());
            for (Band band : bands.subList(1, bands.size())) {
                new Thread(() -> band.relax(steps, barrier.party())).start();
            }
            bands.get(0).relax(steps, barrier.party());
        }

        @Override
        long checksum() {
            return bands.stream().mapToLong(band -> band.checksum(steps)).sum();
        }
    }
}
