package io.pagewire.apps.kernels.splash.fft;

import io.pagewire.Range;
import io.pagewire.SharedDoubleArray;
import io.pagewire.Worker;

/** One thread's part of a transform: it reads a band of columns from everybody, and writes them as its own rows. */
final class Band {
    private final Worker worker;
    private final int side;
    private final int firstRow;
    private final int endRow;
    private final double[][] strip;
    private final double[] piece = new double[2 * SixStep.STRIP];

    Band(Worker worker, int side) {
        this.worker = worker;
        this.side = side;
        Range rows = worker.share(0, side);
        firstRow = (int) rows.from();
        endRow = (int) rows.to();
        strip = new double[Math.min(SixStep.STRIP, endRow - firstRow)][2 * side];
    }

    /** Every thread calls this. The answer is in {@code to}, and {@code from} is overwritten. */
    void transform(SixStep steps, SharedDoubleArray from, SharedDoubleArray to) {
        pass(steps, SixStep.Pass.TRANSFORM_AND_TWIDDLE, from, to);
        pass(steps, SixStep.Pass.TRANSFORM, to, from);
        pass(steps, SixStep.Pass.TRANSPOSE_ONLY, from, to);
    }

    private void pass(SixStep steps, SixStep.Pass pass, SharedDoubleArray from, SharedDoubleArray to) {
        if (firstRow < endRow) prefetchColumns(from);
        for (int first = firstRow; first < endRow; first += strip.length) {
            int count = Math.min(strip.length, endRow - first);
            gather(steps, pass, from, first, count);
            for (int i = 0; i < count; i++) {
                steps.finish(pass, strip[i], first + i);
                to.set(index(first + i, 0), strip[i], 0, 2 * side);
            }
        }
        worker.barrier();
    }

    /** Each thread begins with its successor's rows, so that they do not all ask the same node at once. */
    private void prefetchColumns(SharedDoubleArray from) {
        for (int row = endRow; row < firstRow + side; row++) {
            from.prefetch(index(row % side, firstRow), 2L * (endRow - firstRow));
        }
    }

    private void gather(SixStep steps, SixStep.Pass pass, SharedDoubleArray from, int first, int count) {
        for (int column = 0; column < side; column++) {
            from.get(index(steps.source(pass, column), first), piece, 0, 2 * count);
            SixStep.spread(piece, 0, strip, count, column);
        }
    }

    private long index(int row, int column) {
        return 2 * ((long) row * side + column);
    }
}
