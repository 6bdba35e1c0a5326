package io.pagewire.bench.workloads;

import io.pagewire.bench.members.Grids;

/** One worker's even share of the stencil's rows. */
final class Band {
    private final Grids grids;
    private final int size;
    private final int firstRow;
    private final int endRow;

    Band(Grids grids, int size, int worker, int workers) {
        this.grids = grids;
        this.size = size;
        firstRow = size * worker / workers;
        endRow = size * (worker + 1) / workers;
    }

    void reset() {
        double[] values = new double[size];
        for (int row = firstRow; row < endRow; row++) {
            for (int column = 0; column < size; column++) values[column] = ((row * 31 + column * 17) % 101) / 100.0;
            grids.setRow(0, row, values);
            grids.setRow(1, row, values);
        }
    }

    void relax(int steps, Runnable barrier) {
        for (int step = 0; step < steps; step++) {
            grids.relax(step % 2, Math.max(firstRow, 1), Math.min(endRow, size - 1));
            if (grids.needsBarrier()) barrier.run();
        }
    }

    /** Returns the wrapping sum of the band's raw bits, after that many steps. */
    long checksum(int steps) {
        double[] values = new double[size];
        long sum = 0;
        for (int row = firstRow; row < endRow; row++) {
            grids.getRow(steps % 2, row, values);
            for (double value : values) sum += Double.doubleToRawLongBits(value);
        }
        return sum;
    }
}
