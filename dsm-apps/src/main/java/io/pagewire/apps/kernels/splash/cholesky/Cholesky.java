package io.pagewire.apps.kernels.splash.cholesky;

import com.google.auto.service.AutoService;
import io.pagewire.Dsm;
import io.pagewire.Reduction;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import io.pagewire.apps.kernels.input.SameInput;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Sparse Cholesky factorisation as in SPLASH-2, driven by task queues. Only the numerical phase is timed. */
@AutoService(Kernel.class)
@Command(name = "cholesky", description = "Factors a sparse symmetric positive definite matrix, with task queues.")
public final class Cholesky implements Kernel {
    private static final int DEFAULT_SIZE = 30;
    private static final int MAX_SIZE = 200;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A Matrix Market file, which may end in .gz (default: the Laplacian on a cube of points).")
    private @Nullable Path file;

    @Option(
            names = "--size",
            paramLabel = "N",
            description = "Points along each side of the cube, without a FILE (default: " + DEFAULT_SIZE + ").")
    private @Nullable Integer size;

    private @Nullable Analysis prepared;

    private record Analysis(Problem problem, Panels panels) {}

    @Override
    public Suite suite() {
        return Suite.SPLASH;
    }

    @Override
    public void prepare() {
        if (file != null && size != null) {
            throw new BadInputException("--size makes a matrix, so it cannot go with " + file);
        }
        Problem problem =
                file == null ? cube(Objects.requireNonNullElse(size, DEFAULT_SIZE)) : MatrixMarketReader.read(file);
        // A node's pages, like its heap, may take half of the memory.
        LongConsumer fillCheck = entries -> Inputs.requireMemory(
                String.format(Locale.ROOT, "%s: a factor of %,d entries or more", problem.name(), entries),
                2.0 * Double.BYTES * (double) entries);
        int[] ordering = MinimumDegree.positions(problem.matrix(), fillCheck);
        prepared = new Analysis(problem, new Panels(new EliminationTree(problem.matrix(), ordering), fillCheck));
    }

    private static Problem cube(int side) {
        Inputs.requireRange("--size", side, 1, MAX_SIZE);
        String name = "cube of side " + side;
        long order = (long) side * side * side;
        MatrixMarketReader.requireMemory(name, order, 4 * order);
        return new Problem(name, SparseMatrix.laplacian(side), 0, row -> name);
    }

    @Override
    public Verification run(KernelContext context) {
        Analysis analysis = Objects.requireNonNull(prepared, "prepare() comes first");
        Problem problem = analysis.problem();
        Panels panels = analysis.panels();
        Dsm dsm = context.dsm();
        // Nodes with different schedules would wait for each other for ever.
        SameInput.require(dsm, problem.name(), problem.matrix().fingerprint());
        Schedule schedule = new Schedule(panels, dsm.size() * context.threads());
        SharedFactor factor = new SharedFactor(dsm, panels);
        PanelQueues queues = new PanelQueues(dsm, context.consistency(), schedule);

        // A page's first writer becomes its home, so each worker fills the panels that it owns.
        context.parallel(worker -> {
            PanelSolver solver = new PanelSolver(panels, factor);
            for (int panel : schedule.panelsOf(worker.index())) solver.fill(panel);
        });

        int[] lacking = schedule.dependencyCounts();
        IntConsumer progress = panel -> context.progress("panel", panel + 1, panels.count());
        AtomicInteger badPivot = new AtomicInteger(PanelSolver.NO_BAD_PIVOT);
        context.timed(worker -> {
            FanOut fanOut = new FanOut(worker.index(), panels, schedule, factor, queues, lacking, progress);
            badPivot.accumulateAndGet(fanOut.run(), Math::min);
        });

        requireGoodPivots(analysis, dsm.allReduce(badPivot.longValue(), Reduction.MIN));
        return () -> verify(problem, panels, factor);
    }

    @Override
    public Number runPlain(PlainContext context) {
        Analysis analysis = Objects.requireNonNull(prepared, "prepare() comes first");
        Panels panels = analysis.panels();
        Factor factor = new PlainFactor(panels);
        PanelSolver solver = new PanelSolver(panels, factor);
        for (int panel = 0; panel < panels.count(); panel++) solver.fill(panel);
        context.timed(() -> {
            for (int panel = 0; panel < panels.count(); panel++) {
                solver.factorAndUpdate(panel, target -> true);
                context.progress("panel", panel + 1, panels.count());
            }
        });
        requireGoodPivots(analysis, solver.badPivot());
        return new Residual(analysis.problem().matrix(), panels, factor).logDeterminant();
    }

    private static void requireGoodPivots(Analysis analysis, long badPivot) {
        if (badPivot == PanelSolver.NO_BAD_PIVOT) return;
        int[] positions = analysis.panels().tree().positions();
        int row = IntStream.range(0, positions.length)
                .filter(candidate -> positions[candidate] == badPivot)
                .findFirst()
                .orElseThrow();
        throw new BadInputException(analysis.problem().placeOfRow().apply(row) + ": " + Entries.NOT_DEFINITE
                + "the pivot of row " + (row + 1) + " is negative, or zero to within rounding");
    }

    private static Outcome verify(Problem problem, Panels panels, Factor factor) {
        Residual residual = new Residual(problem.matrix(), panels, factor);
        Outcome outcome = new Outcome(residual.isSmall(), residual.logDeterminant())
                .with("matrix", problem.name())
                .with("order", problem.matrix().order())
                .with("nonzeros", problem.matrix().nonzeros())
                .with("factorNonzeros", panels.tree().factorEntries())
                .with("residual", residual.largest());
        return problem.summedEntries() == 0 ? outcome : outcome.with("summedEntries", problem.summedEntries());
    }
}
