package io.pagewire.apps.kernels.treadmarks;

import io.pagewire.DoubleSpan;
import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import picocli.CommandLine.Option;

/** What the kernels that relax a square grid have in common: options, input, bands of rows and the check. */
abstract class Relaxation implements Kernel {
    private static final int MAX_SIZE = 1 << 20;

    /** Spans are indexed by {@code int}, so a long band is taken in pieces of about this many cells. */
    private static final int CELLS_PER_SPAN = 1 << 23;

    @Option(names = "--size", paramLabel = "N", description = "Cells along each side (default: ${DEFAULT-VALUE}).")
    int size = 1024;

    @Option(names = "--steps", paramLabel = "N", description = "Steps to take (default: ${DEFAULT-VALUE}).")
    int steps;

    private final int gridCount;

    Relaxation(int gridCount, int defaultSteps) {
        this.gridCount = gridCount;
        steps = defaultSteps;
    }

    /** Takes all steps in plain Java, and returns the last grid. */
    abstract double[][] relaxPlain(PlainContext context);

    @Override
    public Suite suite() {
        return Suite.TREADMARKS;
    }

    @Override
    public void prepare() {
        Inputs.requireRange("--size", size, 3, MAX_SIZE);
        Inputs.requireRange("--steps", steps, 0, Integer.MAX_VALUE);
        // The sequential run that checks the shared grids has as many of its own.
        Inputs.requireMemory("--size " + size, 2.0 * gridCount * Double.BYTES * size * size);
    }

    @Override
    public Number runPlain(PlainContext context) {
        double sum = 0;
        for (double[] row : relaxPlain(context)) {
            for (double value : row) sum += value;
        }
        return sum;
    }

    /** A collective that returns a shared grid with the starting values. */
    SharedDoubleArray sharedGrid(KernelContext context, String name) {
        SharedDoubleArray grid = context.dsm().doubleArray(name, (long) size * size);
        // A page's first writer becomes its home, so each thread fills the rows that it will go on writing.
        context.parallel(worker -> {
            Range rows = worker.share(0, size);
            for (long row = rows.from(); row < rows.to(); row++) grid.set(row * size, initialRow(row), 0, size);
        });
        return grid;
    }

    double[][] plainGrid() {
        return IntStream.range(0, size).mapToObj(this::initialRow).toArray(double[][]::new);
    }

    private double[] initialRow(long row) {
        double[] values = new double[size];
        Arrays.setAll(values, column -> ((row * 31 + column * 17L) % 101) / 100.0);
        return values;
    }

    /** The work on one row. */
    @FunctionalInterface
    interface Stencil {
        /**
         * Updates the row that begins at {@code start} in {@code out}. The span {@code in} begins one row earlier, so
         * an index into {@code out} finds the cell above in it.
         */
        void apply(DoubleSpan in, DoubleSpan out, int start, int row);
    }

    /** Applies a stencil to a band of rows, but for those on the grid's boundary. The grids may be the same. */
    void sweep(SharedDoubleArray from, SharedDoubleArray to, Range rows, Stencil stencil) {
        int rowsPerSpan = CELLS_PER_SPAN / size;
        long end = Math.min(rows.to(), size - 1);
        for (long first = Math.max(rows.from(), 1); first < end; first += rowsPerSpan) {
            int count = (int) Math.min(rowsPerSpan, end - first);
            // The spans close before the barrier, which would otherwise refresh one and count the other as dirty.
            try (DoubleSpan in = from.read((first - 1) * size, (count + 2) * size);
                    DoubleSpan out = to.write(first * size, count * size)) {
                for (int row = 0; row < count; row++) stencil.apply(in, out, row * size, (int) first + row);
            }
        }
    }

    static double mean(double up, double down, double left, double right) {
        return 0.25 * ((up + down) + (left + right));
    }

    /** Returns the check that a grid equals the sequential program's, bit for bit. */
    Verification sameAsPlain(KernelContext context, SharedDoubleArray grid) {
        return () -> compare(grid, relaxPlain(context.untimed()));
    }

    private Outcome compare(SharedDoubleArray grid, double[][] expected) {
        boolean same = true;
        double sum = 0;
        long checksum = 0;
        double[] values = new double[size];
        for (int row = 0; row < size; row++) {
            grid.get((long) row * size, values, 0, size);
            same &= Arrays.equals(values, expected[row]);
            for (double value : values) {
                sum += value;
                checksum += Double.doubleToRawLongBits(value);
            }
        }
        return new Outcome(same && Double.isFinite(sum), sum)
                .with("checksum", HexFormat.of().toHexDigits(checksum))
                .with("size", size)
                .with("steps", steps);
    }
}
