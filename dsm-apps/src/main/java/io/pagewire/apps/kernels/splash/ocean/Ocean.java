package io.pagewire.apps.kernels.splash.ocean;

import com.google.auto.service.AutoService;
import io.pagewire.Worker;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.LoneWorker;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.ProgressSink;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import java.util.Arrays;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * SPLASH's Ocean: eddies and wind-driven currents in a basin. Each step moves the vorticity of two modes by stencil
 * sweeps, and then finds the stream function of each by multigrid.
 *
 * <p>Each thread owns a band of rows in every grid, and reads its neighbours' edge rows between very many barriers. A
 * lock guards the solver's largest residual.
 */
@AutoService(Kernel.class)
@Command(name = "ocean", description = "Simulates currents in an ocean basin, with two multigrid solves a step.")
public final class Ocean implements Kernel {
    /** A whole grid fits in one span. */
    private static final int MAX_SIZE = 1 << 14;

    /** Eight grids, and the coarse ones, which are less than one more; and all again for the sequential run. */
    private static final int GRIDS = 18;

    @Option(
            names = "--size",
            paramLabel = "N",
            description = "Cells along each side, a power of two (default: ${DEFAULT-VALUE}).")
    private int size = 1024;

    @Option(names = "--steps", paramLabel = "N", description = "Steps to take (default: ${DEFAULT-VALUE}).")
    private int steps = 6;

    @Override
    public Suite suite() {
        return Suite.SPLASH;
    }

    @Override
    public void prepare() {
        Inputs.requireRange("--size", size, 4, MAX_SIZE);
        if (Integer.bitCount(size) != 1) {
            throw new BadInputException("--size is " + size + ", but must be a power of two");
        }
        Inputs.requireRange("--steps", steps, 0, Integer.MAX_VALUE);
        Inputs.requireMemory("--size " + size, (double) GRIDS * Double.BYTES * size * size);
    }

    @Override
    public Verification run(KernelContext context) {
        SharedGrids grids = new SharedGrids(context.dsm());
        Function<Worker, Flow<?>> flows = context.perWorker(worker -> started(grids, worker));
        context.timed(worker -> simulate(flows.apply(worker), worker, context));
        return () -> check(flows.apply(new LoneWorker()), simulatePlain(context.untimed()));
    }

    @Override
    public Number runPlain(PlainContext context) {
        return energy(simulatePlain(context));
    }

    private Flow<?> simulatePlain(PlainContext context) {
        Worker worker = new LoneWorker();
        Flow<?> flow = started(new PlainGrids(), worker);
        context.timed(() -> simulate(flow, worker, context));
        return flow;
    }

    private Flow<?> started(Grids<?> grids, Worker worker) {
        Flow<?> flow = new Flow<>(new Basin(size), grids);
        flow.start(worker);
        return flow;
    }

    private void simulate(Flow<?> flow, Worker worker, ProgressSink progress) {
        for (int step = 0; step < steps; step++) {
            flow.step(worker, step);
            progress.progress("step", step + 1, steps);
        }
    }

    private Outcome check(Flow<?> flow, Flow<?> sequential) {
        boolean same = true;
        double residual = 0;
        for (int mode = 0; mode < Basin.MODES; mode++) {
            for (int row = 0; row <= size; row++) {
                same &= Arrays.equals(flow.streamRow(mode, row), sequential.streamRow(mode, row))
                        && Arrays.equals(flow.vorticityRow(mode, row), sequential.vorticityRow(mode, row));
                if (row > 0 && row < size) residual = Math.max(residual, largestResidual(flow, mode, row));
            }
        }
        return new Outcome(same && residual <= Basin.TOLERANCE, energy(flow))
                .with("residual", residual)
                .with("cycles", flow.cycles())
                .with("size", size)
                .with("steps", steps);
    }

    /** Unlike the solver, this looks at the points of both colours. */
    private double largestResidual(Flow<?> flow, int mode, int row) {
        Basin basin = new Basin(size);
        double centre = basin.level(mode).centre();
        double[] south = flow.streamRow(mode, row - 1);
        double[] stream = flow.streamRow(mode, row);
        double[] north = flow.streamRow(mode, row + 1);
        double[] vorticity = flow.vorticityRow(mode, row);
        double largest = 0;
        for (int i = 1; i < size; i++) {
            double implied = (south[i] + north[i]) + (stream[i - 1] + stream[i + 1]) - centre * stream[i];
            largest = Math.max(largest, Math.abs(vorticity[i] - implied));
        }
        return largest / basin.vorticityScale();
    }

    /** Returns the mean of kinetic and potential energy, in joules a kilogram. */
    private double energy(Flow<?> flow) {
        double sum = 0;
        for (int mode = 0; mode < Basin.MODES; mode++) {
            for (int row = 1; row < size; row++) {
                double[] stream = flow.streamRow(mode, row);
                double[] vorticity = flow.vorticityRow(mode, row);
                for (int i = 1; i < size; i++) sum -= stream[i] * vorticity[i];
            }
        }
        double length = size * new Basin(size).spacing();
        return sum / (2 * length * length);
    }
}
