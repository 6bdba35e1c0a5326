package io.pagewire.apps.kernels.splash.fft;

import com.google.auto.service.AutoService;
import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * The six-step fast Fourier transform of complex points that are held as a square matrix: transpose, transform each
 * row, multiply by roots of unity, transpose, transform each row, transpose.
 *
 * <p>Each thread owns a band of rows. Only the transposes communicate, and in them every thread reads from every other.
 */
@AutoService(Kernel.class)
@Command(name = "fft", description = "Computes a complex Fourier transform by the six-step method.")
public final class Fft implements Kernel {
    private static final int MAX_SIZE = 1 << 30;
    private static final int POINT_BYTES = 2 * Double.BYTES;

    /** Rounding errors add up from one step to the next. */
    private static final double TOLERANCE_PER_STEP = 1e-13;

    @Option(names = "--size", paramLabel = "N", description = "Points, a power of 4 (default: ${DEFAULT-VALUE}).")
    private int size = 1 << 20;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "Forward transforms, with an inverse one between each two (default: ${DEFAULT-VALUE}).")
    private int steps = 5;

    @Override
    public Suite suite() {
        return Suite.SPLASH;
    }

    @Override
    public void prepare() {
        Inputs.requireRange("--size", size, 4, MAX_SIZE);
        if (side() * side() != size) {
            throw new BadInputException("--size is " + size + ", but must be a power of 4, such as " + side() * side()
                    + " or " + 4 * side() * side());
        }
        Inputs.requireRange("--steps", steps, 1, Integer.MAX_VALUE);
        // Two shared matrices, and two more for the inverse transform that checks them.
        Inputs.requireMemory("--size " + size, 4.0 * POINT_BYTES * size);
    }

    @Override
    public Verification run(KernelContext context) {
        int side = side();
        Signal signal = new Signal(side);
        SharedDoubleArray points = context.dsm().doubleArray("fft.points", 2L * size);
        SharedDoubleArray spectrum = context.dsm().doubleArray("fft.spectrum", 2L * size);
        context.parallel(worker -> {
            Range rows = worker.share(0, side);
            for (long row = rows.from(); row < rows.to(); row++) {
                points.set(2 * row * side, signal.row((int) row), 0, 2 * side);
            }
            spectrum.fill(2 * rows.from() * side, 2 * rows.length() * side, 0);
        });

        SixStep forward = SixStep.forward(side);
        SixStep inverse = SixStep.inverse(side);
        context.timed(worker -> {
            Band band = new Band(worker, side);
            for (int step = 0; step < steps; step++) {
                if (step > 0) band.transform(inverse, spectrum, points);
                band.transform(forward, points, spectrum);
                context.progress("step", step + 1, steps);
            }
        });
        return () -> verify(signal, spectrum);
    }

    @Override
    public Number runPlain(PlainContext context) {
        int side = side();
        double[][] points =
                IntStream.range(0, side).mapToObj(new Signal(side)::row).toArray(double[][]::new);
        double[][] spectrum = new double[side][2 * side];
        SixStep forward = SixStep.forward(side);
        SixStep inverse = SixStep.inverse(side);
        context.timed(() -> {
            for (int step = 0; step < steps; step++) {
                if (step > 0) inverse.transform(spectrum, points);
                forward.transform(points, spectrum);
                context.progress("step", step + 1, steps);
            }
        });
        return meanMagnitude(spectrum);
    }

    private Outcome verify(Signal signal, SharedDoubleArray shared) {
        int side = side();
        double[][] spectrum = new double[side][2 * side];
        for (int row = 0; row < side; row++) shared.get(2L * row * side, spectrum[row], 0, 2 * side);
        double meanMagnitude = meanMagnitude(spectrum);
        double sampleError = signal.sampleError(spectrum);
        double inverseError = signal.inverseError(spectrum);
        return new Outcome(Math.max(sampleError, inverseError) <= TOLERANCE_PER_STEP * steps, meanMagnitude)
                .with("sampleError", sampleError)
                .with("inverseError", inverseError)
                .with("size", size)
                .with("steps", steps);
    }

    private double meanMagnitude(double[][] spectrum) {
        double sum = 0;
        for (double[] row : spectrum) {
            for (int i = 0; i < row.length; i += 2) sum += Math.sqrt(row[i] * row[i] + row[i + 1] * row[i + 1]);
        }
        return sum / size;
    }

    private int side() {
        return Integer.highestOneBit((int) Math.sqrt(size));
    }
}
