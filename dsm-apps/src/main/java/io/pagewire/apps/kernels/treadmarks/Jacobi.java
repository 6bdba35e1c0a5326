package io.pagewire.apps.kernels.treadmarks;

import com.google.auto.service.AutoService;
import io.pagewire.DoubleSpan;
import io.pagewire.Dsm;
import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Verification;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Jacobi relaxation: each step replaces every inner cell of a square grid by the mean of its four neighbours.
 *
 * <p>Each thread owns a band of rows. It reads one grid and writes the other, and after a barrier the two change roles,
 * so only the rows at the edges of a band ever cross the network. They are done first, and travel meanwhile.
 */
@AutoService(Kernel.class)
@Command(name = "jacobi", description = "Relaxes a square grid with a five-point stencil.")
public final class Jacobi extends Relaxation {
    private static final int CELLS_PER_PAGE = 4096 / Double.BYTES;

    /** A thinner band has too little between its edges to hide their journey. */
    private static final int MIN_ROWS_TO_OVERLAP = 8;

    @Option(
            names = "--overlap",
            description = "Compute the edges first, and send them meanwhile. It pays only on slow networks.")
    private boolean overlaps;

    public Jacobi() {
        super(/* gridCount= */ 2, /* defaultSteps= */ 200);
    }

    @Override
    public Verification run(KernelContext context) {
        SharedDoubleArray[] grids = {sharedGrid(context, "jacobi.even"), sharedGrid(context, "jacobi.odd")};
        context.timed(worker -> {
            Range rows = worker.share(0, size);
            for (int step = 0; step < steps; step++) {
                relaxEdgesFirst(context.dsm(), grids[step % 2], grids[1 - step % 2], rows);
                worker.barrier();
                context.progress("step", step + 1, steps);
            }
        });
        return sameAsPlain(context, grids[steps % 2]);
    }

    private void relaxEdgesFirst(Dsm dsm, SharedDoubleArray from, SharedDoubleArray to, Range rows) {
        if (!overlaps || rows.length() < MIN_ROWS_TO_OVERLAP) {
            relax(from, to, rows);
            return;
        }
        // Whole pages are pushed, so an edge takes in the rows that share a page with it.
        long edge = Math.min(rows.length() / 2, 1 + (CELLS_PER_PAGE + size - 1) / size);
        relax(from, to, new Range(rows.from(), rows.from() + edge));
        relax(from, to, new Range(rows.to() - edge, rows.to()));
        dsm.publish();
        relax(from, to, new Range(rows.from() + edge, rows.to() - edge));
    }

    /** Takes one step on a band of rows. */
    void relax(SharedDoubleArray from, SharedDoubleArray to, Range rows) {
        sweep(from, to, rows, (in, out, start, row) -> relaxRow(in, out, start, size));
    }

    /** The row's own cells slide through variables, which saves one load in four. */
    private static void relaxRow(DoubleSpan in, DoubleSpan out, int start, int width) {
        double left = in.get(start + width);
        double centre = in.get(start + width + 1);
        int end = start + width - 1;
        int toRight = width + 1;
        int toBelow = 2 * width;
        for (int cell = start + 1; cell < end; cell++) {
            double right = in.get(cell + toRight);
            out.set(cell, mean(in.get(cell), in.get(cell + toBelow), left, right));
            left = centre;
            centre = right;
        }
    }

    @Override
    double[][] relaxPlain(PlainContext context) {
        double[][][] grids = {plainGrid(), plainGrid()};
        context.timed(() -> {
            for (int step = 0; step < steps; step++) {
                double[][] from = grids[step % 2];
                for (int row = 1; row < size - 1; row++) {
                    relaxRow(from[row - 1], from[row], from[row + 1], grids[1 - step % 2][row]);
                }
                context.progress("step", step + 1, steps);
            }
        });
        return grids[steps % 2];
    }

    private static void relaxRow(double[] above, double[] row, double[] below, double[] out) {
        double left = row[0];
        double centre = row[1];
        for (int column = 1; column < row.length - 1; column++) {
            double right = row[column + 1];
            out[column] = mean(above[column], below[column], left, right);
            left = centre;
            centre = right;
        }
    }
}
