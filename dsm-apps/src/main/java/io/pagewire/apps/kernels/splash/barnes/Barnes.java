package io.pagewire.apps.kernels.splash.barnes;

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
 * SPLASH's Barnes: a star cluster under its own gravity, in which a distant cube of bodies pulls as one.
 *
 * <p>In each step the threads build an octree together under its cells' locks, summarise it from the leaves up, cut its
 * bodies into zones of equal cost, and walk it for the force on each body of their own zone.
 */
@AutoService(Kernel.class)
@Command(name = "barnes", description = "Simulates a star cluster, with an octree that is built under locks.")
public final class Barnes implements Kernel {
    private static final int MAX_SIZE = 1 << 24;
    private static final int BYTES_PER_BODY = 1000;

    /** The first term that a centre of mass leaves out is of the order of theta squared. */
    private static final double ERROR_PER_THETA_SQUARED = 0.1;

    private static final double ROUNDING = 1e-12;

    @Option(names = "--size", paramLabel = "N", description = "Bodies (default: ${DEFAULT-VALUE}).")
    private int size = 16_384;

    @Option(names = "--steps", paramLabel = "N", description = "Steps to take (default: ${DEFAULT-VALUE}).")
    private int steps = 4;

    @Option(
            names = "--theta",
            paramLabel = "X",
            description = "The opening angle, from 0 (exact) to 1 (default: ${DEFAULT-VALUE}).")
    private double theta = 0.6;

    @Override
    public Suite suite() {
        return Suite.SPLASH;
    }

    @Override
    public void prepare() {
        Inputs.requireRange("--size", size, 2, MAX_SIZE);
        Inputs.requireRange("--steps", steps, 0, Integer.MAX_VALUE);
        if (!(theta >= 0 && theta <= 1)) {
            throw new BadInputException("--theta is " + theta + ", but must be from 0 to 1");
        }
        Inputs.requireMemory("--size " + size, (double) BYTES_PER_BODY * size);
    }

    @Override
    public Verification run(KernelContext context) {
        Octree tree = Octree.shared(context, size);
        Bodies even = Bodies.shared(context.dsm(), "barnes.even", size);
        Bodies odd = Bodies.shared(context.dsm(), "barnes.odd", size);
        Function<Worker, Stepper> steppers = context.perWorker(worker -> {
            Stepper stepper = new Stepper(tree, odd, even, theta);
            stepper.start(worker);
            return stepper;
        });
        context.timed(worker -> simulate(steppers.apply(worker), worker, context));
        return () -> check(steppers.apply(new LoneWorker()).bodies(), simulatePlain(context.untimed()));
    }

    @Override
    public Number runPlain(PlainContext context) {
        return kineticEnergy(simulatePlain(context).allMotions());
    }

    private Bodies simulatePlain(PlainContext context) {
        Stepper stepper = new Stepper(Octree.plain(size), Bodies.plain(size), Bodies.plain(size), theta);
        Worker worker = new LoneWorker();
        stepper.start(worker);
        context.timed(() -> simulate(stepper, worker, context));
        return stepper.bodies();
    }

    private void simulate(Stepper stepper, Worker worker, ProgressSink progress) {
        for (int step = 0; step < steps; step++) {
            stepper.step(worker);
            progress.progress("step", step + 1, steps);
        }
        stepper.publish();
    }

    private Outcome check(Bodies bodies, Bodies sequential) {
        double[] points = bodies.allPoints();
        double[] motions = bodies.allMotions();
        double error = DirectSum.largestError(points, motions);
        boolean same = Arrays.equals(points, sequential.allPoints()) && Arrays.equals(motions, sequential.allMotions());
        return new Outcome(same && error <= ERROR_PER_THETA_SQUARED * theta * theta + ROUNDING, kineticEnergy(motions))
                .with("forceError", error)
                .with("size", size)
                .with("steps", steps);
    }

    private double kineticEnergy(double[] motions) {
        double squares = 0;
        for (int at = 0; at < motions.length; at += Bodies.MOTION) {
            for (int i = at; i < at + 3; i++) squares += motions[i] * motions[i];
        }
        return 0.5 * squares / size;
    }
}
