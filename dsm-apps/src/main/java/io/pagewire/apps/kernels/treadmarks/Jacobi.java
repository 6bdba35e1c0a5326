package io.pagewire.apps.kernels.treadmarks;

import com.google.auto.service.AutoService;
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
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Jacobi relaxation: each step replaces every inner cell of a square grid by the mean of its four neighbours.
 *
 * <p>Each thread owns a band of rows. It reads one grid and writes the other, and after a barrier the two change roles,
 * so only the rows at the edges of a band ever cross the network.
 */
@AutoService(Kernel.class)
@Command(name = "jacobi", description = "Relaxes a square grid with a five-point stencil.")
public final class Jacobi implements Kernel {
    private static final int MAX_SIZE = 1 << 20;

    /** Spans are indexed by {@code int}, so a long band is taken in pieces of about this many cells. */
    private static final int CELLS_PER_SPAN = 1 << 23;

    @Option(names = "--size", paramLabel = "N", description = "Cells along each side (default: ${DEFAULT-VALUE}).")
    private int size = 1024;

    @Option(names = "--steps", paramLabel = "N", description = "Steps to take (default: ${DEFAULT-VALUE}).")
    private int steps = 200;

    @Override
    public Suite suite() {
        return Suite.TREADMARKS;
    }

    @Override
    public void prepare() {
        Inputs.requireRange("--size", size, 3, MAX_SIZE);
        Inputs.requireRange("--steps", steps, 0, Integer.MAX_VALUE);
        // Two shared grids, and two more for the sequential run that checks them.
        Inputs.requireMemory("--size " + size, 4.0 * Double.BYTES * size * size);
    }

    @Override
    public Verification run(KernelContext context) {
        long cells = (long) size * size;
        SharedDoubleArray[] grids = {
            context.dsm().doubleArray("jacobi.even", cells), context.dsm().doubleArray("jacobi.odd", cells)
        };

        // A page's first writer becomes its home, so each thread fills the rows that it will go on writing.
        context.parallel(worker -> {
            Range rows = worker.share(0, size);
            for (long row = rows.from(); row < rows.to(); row++) {
                double[] values = initialRow(row);
                for (SharedDoubleArray grid : grids) grid.set(row * size, values, 0, size);
            }
        });

        context.timed(worker -> {
            Range rows = worker.share(0, size);
            for (int step = 0; step < steps; step++) {
                relax(grids[step % 2], grids[1 - step % 2], rows);
                worker.barrier();
                context.progress(status(step));
            }
        });

        return () -> compare(grids[steps % 2], relaxPlain(context.untimed()));
    }

    @Override
    public Number runPlain(PlainContext context) {
        double sum = 0;
        for (double[] row : relaxPlain(context)) {
            for (double value : row) sum += value;
        }
        return sum;
    }

    private double[] initialRow(long row) {
        double[] values = new double[size];
        Arrays.setAll(values, column -> ((row * 31 + column * 17L) % 101) / 100.0);
        return values;
    }

    /** Takes one step on a band of rows. The grid's boundary stays as it is. */
    void relax(SharedDoubleArray from, SharedDoubleArray to, Range rows) {
        int rowsPerSpan = CELLS_PER_SPAN / size;
        long end = Math.min(rows.to(), size - 1);
        for (long first = Math.max(rows.from(), 1); first < end; first += rowsPerSpan) {
            int count = (int) Math.min(rowsPerSpan, end - first);
            // The spans close before the barrier, which would otherwise refresh one and count the other as dirty.
            try (DoubleSpan in = from.read((first - 1) * size, (count + 2) * size);
                    DoubleSpan out = to.write(first * size, count * size)) {
                for (int row = 0; row < count; row++) relaxRow(in, out, row * size, size);
            }
        }
    }

    /** {@code in} starts one row above {@code out}, so an index into {@code out} finds the cell above in it. */
    private static void relaxRow(DoubleSpan in, DoubleSpan out, int start, int width) {
        for (int cell = start + 1; cell < start + width - 1; cell++) {
            int centre = cell + width;
            out.set(cell, mean(in.get(cell), in.get(centre + width), in.get(centre - 1), in.get(centre + 1)));
        }
    }

    private static double mean(double up, double down, double left, double right) {
        return 0.25 * ((up + down) + (left + right));
    }

    private double[][] relaxPlain(PlainContext context) {
        double[][][] grids = new double[2][size][];
        for (double[][] grid : grids) Arrays.setAll(grid, this::initialRow);
        context.timed(() -> {
            for (int step = 0; step < steps; step++) {
                double[][] from = grids[step % 2];
                for (int row = 1; row < size - 1; row++) {
                    relaxRow(from[row - 1], from[row], from[row + 1], grids[1 - step % 2][row]);
                }
                context.progress(status(step));
            }
        });
        return grids[steps % 2];
    }

    private static void relaxRow(double[] above, double[] row, double[] below, double[] out) {
        for (int column = 1; column < row.length - 1; column++) {
            out[column] = mean(above[column], below[column], row[column - 1], row[column + 1]);
        }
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
        return new Outcome(same, sum)
                .with("checksum", HexFormat.of().toHexDigits(checksum))
                .with("size", size)
                .with("steps", steps);
    }

    private Supplier<String> status(int step) {
        return () -> "step " + (step + 1) + " of " + steps;
    }
}
