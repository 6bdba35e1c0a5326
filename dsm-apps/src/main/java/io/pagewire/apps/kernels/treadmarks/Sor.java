package io.pagewire.apps.kernels.treadmarks;

import com.google.auto.service.AutoService;
import io.pagewire.DoubleSpan;
import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Verification;
import picocli.CommandLine.Command;

/**
 * Red-black successive over-relaxation of Laplace's equation, in place on a square grid.
 *
 * <p>The cells are coloured like a chessboard, and a step updates first one colour and then the other, with a barrier
 * after each. A thread owns a band of rows. While it writes one colour of its edge rows, its neighbours read the other
 * colour from the same pages, which is no race.
 */
@AutoService(Kernel.class)
@Command(name = "sor", description = "Solves Laplace's equation by red-black successive over-relaxation.")
public final class Sor extends Relaxation {
    private static final int COLOURS = 2;

    public Sor() {
        super(/* gridCount= */ 1, /* defaultSteps= */ 500);
    }

    @Override
    public Verification run(KernelContext context) {
        SharedDoubleArray grid = sharedGrid(context, "sor.grid");
        double omega = omega();
        context.timed(worker -> {
            Range rows = worker.share(0, size);
            for (int step = 0; step < steps; step++) {
                for (int colour = 0; colour < COLOURS; colour++) {
                    sweep(grid, grid, rows, stencil(colour, omega));
                    worker.barrier();
                }
                context.progress("step", step + 1, steps);
            }
        });
        return sameAsPlain(context, grid);
    }

    private Stencil stencil(int colour, double omega) {
        return (in, out, start, row) -> relaxRow(in, out, start, size, firstColumn(row, colour), omega);
    }

    private static void relaxRow(DoubleSpan in, DoubleSpan out, int start, int width, int first, double omega) {
        double left = out.get(start + first - 1);
        for (int cell = start + first; cell < start + width - 1; cell += COLOURS) {
            double right = out.get(cell + 1);
            out.set(cell, overshoot(out.get(cell), mean(in.get(cell), in.get(cell + 2 * width), left, right), omega));
            left = right;
        }
    }

    @Override
    double[][] relaxPlain(PlainContext context) {
        double[][] grid = plainGrid();
        double omega = omega();
        context.timed(() -> {
            for (int step = 0; step < steps; step++) {
                for (int colour = 0; colour < COLOURS; colour++) {
                    for (int row = 1; row < size - 1; row++) {
                        relaxRow(grid[row - 1], grid[row], grid[row + 1], firstColumn(row, colour), omega);
                    }
                }
                context.progress("step", step + 1, steps);
            }
        });
        return grid;
    }

    private static void relaxRow(double[] above, double[] row, double[] below, int first, double omega) {
        double left = row[first - 1];
        for (int column = first; column < row.length - 1; column += COLOURS) {
            double right = row[column + 1];
            row[column] = overshoot(row[column], mean(above[column], below[column], left, right), omega);
            left = right;
        }
    }

    /** The factor that converges fastest on a square. StrictMath gives every node the same bits. */
    private double omega() {
        return 2 / (1 + StrictMath.sin(Math.PI / (size - 1)));
    }

    private static int firstColumn(int row, int colour) {
        return 1 + ((row + colour) & 1);
    }

    private static double overshoot(double value, double mean, double omega) {
        return value + omega * (mean - value);
    }
}
