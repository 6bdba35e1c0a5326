package io.pagewire.apps.kernels.splash.ocean;

import io.pagewire.Range;
import io.pagewire.Reduction;
import io.pagewire.Worker;
import io.pagewire.apps.kernel.LoneWorker;
import java.util.ArrayList;
import java.util.List;

/**
 * One worker's part in solving a {@link Level} by V-cycles of red-black Gauss-Seidel, with a barrier after each sweep.
 */
final class Multigrid<G> {
    /** A sweep over a coarse grid of this size takes less time than a barrier, so worker 0 does them all. */
    private static final int CELLS_FOR_ONE = 64;

    /** A cycle gains more than a digit, so this many are more than a {@code double} can use. */
    private static final int MAX_CYCLES = 30;

    private static final Worker ALONE = new LoneWorker();

    private final Grids<G> grids;
    private final int finest;
    private final List<G> corrections = new ArrayList<>();
    private final List<G> sources = new ArrayList<>();

    Multigrid(Grids<G> grids, int finest) {
        this.grids = grids;
        this.finest = finest;
        for (int coarse = finest / 2; coarse >= 2; coarse /= 2) {
            corrections.add(grids.open("correction." + coarse, coarse + 1));
            sources.add(grids.open("residual." + coarse, coarse + 1));
        }
    }

    /** Writes the coarse rows that this worker will relax, so that their pages have their homes with it. */
    void start(Worker worker) {
        for (int depth = 0, cells = finest / 2; depth < sources.size(); depth++, cells /= 2) {
            if (cells <= CELLS_FOR_ONE && worker.index() > 0) return;
            Range rows = cells <= CELLS_FOR_ONE ? new Range(1, cells) : worker.share(1, cells);
            double[] zeros = new double[cells + 1];
            for (int row = (int) rows.from(); row < rows.to(); row++) {
                grids.setRow(corrections.get(depth), row, zeros);
                grids.setRow(sources.get(depth), row, zeros);
            }
        }
    }

    /** Improves the solution until no residual is above the tolerance, and returns the number of cycles. */
    int solve(Worker worker, Level level, G solution, G source, double tolerance) {
        for (int cycles = 1; cycles <= MAX_CYCLES; cycles++) {
            cycle(worker, 0, level, solution, source);
            double residual = grids.largestResidual(level, solution, source, worker.share(1, level.cells()));
            if (worker.allReduce(residual, Reduction.MAX) <= tolerance) return cycles;
        }
        throw new IllegalStateException("multigrid has not converged after " + MAX_CYCLES + " cycles");
    }

    private void cycle(Worker worker, int depth, Level level, G solution, G source) {
        // The coarsest grid has one point, which one sweep solves.
        if (depth < sources.size()) {
            smooth(worker, level, solution, source);
            smooth(worker, level, solution, source);
            Level coarse = level.coarser();
            G correction = corrections.get(depth);
            grids.restrict(level, solution, source, correction, sources.get(depth), worker.share(1, coarse.cells()));
            worker.barrier();
            if (coarse.cells() > CELLS_FOR_ONE) {
                cycle(worker, depth + 1, coarse, correction, sources.get(depth));
            } else {
                if (worker.index() == 0) cycle(ALONE, depth + 1, coarse, correction, sources.get(depth));
                worker.barrier();
            }
            grids.correct(level, solution, correction, worker.share(1, level.cells()));
            worker.barrier();
        }
        smooth(worker, level, solution, source);
    }

    private void smooth(Worker worker, Level level, G solution, G source) {
        for (int colour = Level.RED; colour <= Level.BLACK; colour++) {
            grids.relax(level, solution, source, colour, worker.share(1, level.cells()));
            worker.barrier();
        }
    }
}
