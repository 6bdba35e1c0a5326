package io.pagewire.apps.kernels.splash.lu;

import io.pagewire.Worker;

/** One thread's part of the factorisation. The blocks are dealt cyclically over a nearly square grid of threads. */
final class Owner {
    /** The block rows, or the block columns, that a thread has a share in. */
    private record Cycle(int offset, int stride) {
        boolean has(int index) {
            return index % stride == offset;
        }

        int after(int index) {
            return index + 1 + Math.floorMod(offset - index - 1, stride);
        }
    }

    private static final double[][] NO_BLOCK = {};

    private final Worker worker;
    private final SharedBlocks matrix;
    private final int blocks;
    private final Cycle rows;
    private final Cycle columns;
    private final double[][] block;
    private final double[][] lower;
    private final double[][] upper;

    Owner(Worker worker, SharedBlocks matrix, int blocks) {
        this.worker = worker;
        this.matrix = matrix;
        this.blocks = blocks;
        // The grid is tall rather than wide, since a step's column takes longer to solve than its row.
        int width = (int) Math.sqrt(worker.count());
        while (worker.count() % width != 0) width--;
        int height = worker.count() / width;
        rows = new Cycle(worker.index() / width, height);
        columns = new Cycle(worker.index() % width, width);
        boolean ownsAny = rows.offset() < blocks && columns.offset() < blocks;
        block = ownsAny ? matrix.newBlock() : NO_BLOCK;
        lower = ownsAny ? matrix.newBlock() : NO_BLOCK;
        upper = ownsAny ? matrix.newBlock() : NO_BLOCK;
    }

    void fill(InputMatrix input) {
        for (int i = rows.offset(); i < blocks; i += rows.stride()) {
            for (int j = columns.offset(); j < blocks; j += columns.stride()) matrix.set(i, j, input.block(i, j));
        }
    }

    /** No barrier ends a step: the next one begins with a block that only its owner has touched. */
    void step(int k) {
        if (rows.has(k) && columns.has(k)) {
            Blocks.factor(matrix.get(k, k, block));
            matrix.set(k, k, block);
        }
        worker.barrier();
        if ((rows.has(k) && columns.after(k) < blocks) || (columns.has(k) && rows.after(k) < blocks)) {
            solvePerimeter(k);
        }
        worker.barrier();
        if (rows.after(k) < blocks && columns.after(k) < blocks) updateInterior(k);
    }

    private void solvePerimeter(int k) {
        matrix.prefetch(k, k);
        double[][] diagonal = matrix.get(k, k, lower);
        if (rows.has(k)) {
            for (int j = columns.after(k); j < blocks; j += columns.stride()) {
                Blocks.solveRight(diagonal, matrix.get(k, j, block));
                matrix.set(k, j, block);
            }
        }
        if (columns.has(k)) {
            for (int i = rows.after(k); i < blocks; i += rows.stride()) {
                Blocks.solveBelow(diagonal, matrix.get(i, k, block));
                matrix.set(i, k, block);
            }
        }
    }

    private void updateInterior(int k) {
        for (int j = columns.after(k); j < blocks; j += columns.stride()) matrix.prefetch(k, j);
        for (int i = rows.after(k); i < blocks; i += rows.stride()) matrix.prefetch(i, k);
        for (int i = rows.after(k); i < blocks; i += rows.stride()) {
            matrix.get(i, k, lower);
            for (int j = columns.after(k); j < blocks; j += columns.stride()) {
                Blocks.subtractProduct(matrix.get(i, j, block), lower, matrix.get(k, j, upper));
                matrix.set(i, j, block);
            }
        }
    }
}
