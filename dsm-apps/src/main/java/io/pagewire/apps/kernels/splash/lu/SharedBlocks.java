package io.pagewire.apps.kernels.splash.lu;

import io.pagewire.Dsm;
import io.pagewire.SharedDoubleArray;

/** A shared matrix that is stored block after block, so that blocks with different owners seldom share a page. */
final class SharedBlocks {
    private final SharedDoubleArray values;
    private final int blocks;
    private final int blockSize;

    SharedBlocks(Dsm dsm, InputMatrix shape) {
        values = dsm.doubleArray("lu.blocks", (long) shape.paddedOrder() * shape.paddedOrder());
        blocks = shape.blocks();
        blockSize = shape.blockSize();
    }

    double[][] newBlock() {
        return new double[blockSize][blockSize];
    }

    void prefetch(int row, int column) {
        values.prefetch(start(row, column), (long) blockSize * blockSize);
    }

    /** Copies a block, and returns the copy. */
    double[][] get(int row, int column, double[][] into) {
        long start = start(row, column);
        for (int i = 0; i < blockSize; i++) values.get(start + (long) i * blockSize, into[i], 0, blockSize);
        return into;
    }

    void set(int row, int column, double[][] block) {
        long start = start(row, column);
        for (int i = 0; i < blockSize; i++) values.set(start + (long) i * blockSize, block[i], 0, blockSize);
    }

    private long start(int row, int column) {
        return ((long) row * blocks + column) * blockSize * blockSize;
    }
}
