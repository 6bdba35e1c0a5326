package io.pagewire.apps.kernels.nas;

import com.google.auto.service.AutoService;
import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.ProgressSink;
import io.pagewire.apps.kernel.RandomStream;
import io.pagewire.apps.kernel.Verification;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import picocli.CommandLine.Command;

/**
 * The "embarrassingly parallel" kernel: turns uniform random pairs into Gaussian ones by the polar method, and tallies
 * them.
 *
 * <p>Each thread jumps to its own part of the random stream. All that the threads share is one tally, to which each
 * adds its own under a lock at the end.
 */
@AutoService(Kernel.class)
@Command(name = "ep", description = "Tallies Gaussian random pairs, with almost no communication.")
public final class Ep extends NasKernel<EpProblem> {
    private static final long SEED = 271_828_183;
    private static final int BATCH = 1 << 12;

    // A tally is the counts of pairs in square rings around the origin, and then four sums.
    private static final int RINGS = 10;
    private static final int SUM_X = RINGS;
    private static final int SUM_Y = RINGS + 1;
    private static final int SUM_ABS_X = RINGS + 2;
    private static final int SUM_ABS_Y = RINGS + 3;
    private static final int TALLY_LENGTH = RINGS + 4;

    public Ep() {
        this(EpProblem::official);
    }

    Ep(Function<ProblemClass, EpProblem> problems) {
        super(ProblemClass.W, problems);
    }

    @Override
    public Verification run(KernelContext context) {
        SharedDoubleArray total = context.dsm().doubleArray("ep.tally", TALLY_LENGTH);
        Lock lock = context.dsm().lock("ep.tally", context.consistency());
        context.timed(worker -> {
            double[] mine = tally(worker.share(0, problem().pairs()), context);
            lock.lock();
            try {
                for (int i = 0; i < TALLY_LENGTH; i++) total.set(i, total.get(i) + mine[i]);
            } finally {
                lock.unlock();
            }
        });
        return () -> verify(total);
    }

    @Override
    public Number runPlain(PlainContext context) {
        double[][] tally = new double[1][];
        context.timed(() -> tally[0] = tally(new Range(0, problem().pairs()), context));
        return (long) accepted(tally[0]);
    }

    private static double[] tally(Range pairs, ProgressSink progress) {
        double[] tally = new double[TALLY_LENGTH];
        for (long first = pairs.from(); first < pairs.to(); first += BATCH) {
            addBatch(first, (int) Math.min(BATCH, pairs.to() - first), tally);
            long done = first - pairs.from();
            progress.progress(() -> 100 * done / pairs.length() + "% of the pairs");
        }
        return tally;
    }

    private static void addBatch(long first, int count, double[] tally) {
        RandomStream random = new RandomStream(SEED).skip(2 * first);
        for (int pair = 0; pair < count; pair++) {
            double u = 2 * random.next() - 1;
            double v = 2 * random.next() - 1;
            double square = u * u + v * v;
            if (square > 1) continue;
            double factor = Math.sqrt(-2 * Math.log(square) / square);
            double x = u * factor;
            double y = v * factor;
            tally[(int) Math.max(Math.abs(x), Math.abs(y))]++;
            tally[SUM_X] += x;
            tally[SUM_Y] += y;
            tally[SUM_ABS_X] += Math.abs(x);
            tally[SUM_ABS_Y] += Math.abs(y);
        }
    }

    private static double accepted(double[] tally) {
        return Arrays.stream(tally, 0, RINGS).sum();
    }

    private Outcome verify(SharedDoubleArray total) {
        double[] tally = new double[TALLY_LENGTH];
        total.get(0, tally, 0, TALLY_LENGTH);
        EpProblem problem = problem();
        boolean verified = accepted(tally) == (double) problem.accepted()
                && isClose(tally[SUM_X], problem.sumX(), EpProblem.TOLERANCE)
                && isClose(tally[SUM_Y], problem.sumY(), EpProblem.TOLERANCE)
                && isClose(tally[SUM_ABS_X], problem.sumAbsX(), EpProblem.TOLERANCE)
                && isClose(tally[SUM_ABS_Y], problem.sumAbsY(), EpProblem.TOLERANCE);
        List<Long> rings =
                Arrays.stream(tally, 0, RINGS).mapToObj(count -> (long) count).toList();
        return outcome(verified, (long) accepted(tally))
                .with("sumX", tally[SUM_X])
                .with("sumY", tally[SUM_Y])
                .with("rings", rings);
    }
}
