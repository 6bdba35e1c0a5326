package io.pagewire.apps.kernels.nas;

import com.google.auto.service.AutoService;
import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;
import io.pagewire.Worker;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.LoneWorker;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.ProgressSink;
import io.pagewire.apps.kernel.Verification;
import java.util.function.Function;
import picocli.CommandLine.Command;

/**
 * Estimates an eigenvalue of a sparse matrix by inverse iteration, and solves each system by conjugate gradients.
 *
 * <p>Each thread owns a band of rows, which nobody else needs and so is in ordinary arrays. The entries lie anywhere in
 * a row, so for each product every thread reads the whole shared vector. With its two sums, a conjugate-gradient step
 * has three barriers.
 */
@AutoService(Kernel.class)
@Command(name = "cg", description = "Estimates an eigenvalue of a sparse matrix with conjugate gradients.")
public final class Cg extends NasKernel<CgProblem> {
    private static final int ZETA = 0;
    private static final int RESIDUAL = 1;

    public Cg() {
        this(CgProblem::official);
    }

    Cg(Function<ProblemClass, CgProblem> problems) {
        super(ProblemClass.A, problems);
    }

    @Override
    public Verification run(KernelContext context) {
        CgProblem problem = problem();
        SharedDoubleArray answer = context.dsm().doubleArray("cg.answer", 2);
        SharedDoubleArray vector = context.dsm().doubleArray("cg.vector", problem.order());
        Function<Worker, SparseRows> bands =
                context.perWorker(worker -> new SparseRows(problem, worker.share(0, problem.order())));

        context.timed(worker -> {
            double[] whole = new double[problem.order()];
            InverseIteration band = new InverseIteration(bands.apply(worker), problem.shift(), worker, part -> {
                vector.set(worker.share(0, whole.length).from(), part, 0, part.length);
                worker.barrier();
                vector.get(0, whole, 0, whole.length);
                return whole;
            });
            iterate(band, problem.steps(), context);
            if (worker.index() == 0) {
                answer.set(ZETA, band.zeta());
                answer.set(RESIDUAL, band.residual());
            }
        });
        return () -> {
            double zeta = answer.get(ZETA);
            double residual = answer.get(RESIDUAL);
            return outcome(isClose(zeta, problem.zeta(), CgProblem.TOLERANCE) && Double.isFinite(residual), zeta)
                    .with("residual", residual);
        };
    }

    @Override
    public Number runPlain(PlainContext context) {
        CgProblem problem = problem();
        SparseRows rows = new SparseRows(problem, new Range(0, problem.order()));
        InverseIteration whole = new InverseIteration(rows, problem.shift(), new LoneWorker(), part -> part);
        context.timed(() -> iterate(whole, problem.steps(), context));
        return whole.zeta();
    }

    private static void iterate(InverseIteration band, int steps, ProgressSink progress) {
        for (int step = 1; step <= steps; step++) {
            band.step();
            progress.progress("step", step, steps);
        }
    }
}
