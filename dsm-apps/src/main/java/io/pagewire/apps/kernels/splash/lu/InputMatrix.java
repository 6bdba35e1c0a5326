package io.pagewire.apps.kernels.splash.lu;

import io.pagewire.apps.kernel.RandomStream;

/**
 * The matrix to factor: random entries between 0 and 1, with the order added to the diagonal, which makes it safe not
 * to pivot. The identity pads it to whole blocks, and leaves its factors and determinant as they are.
 */
record InputMatrix(int order, int blockSize) {
    /** Returns the number of blocks along each side. */
    int blocks() {
        return (order + blockSize - 1) / blockSize;
    }

    int paddedOrder() {
        return blocks() * blockSize;
    }

    double[][] block(int blockRow, int blockColumn) {
        double[][] block = new double[blockSize][blockSize];
        int firstColumn = blockColumn * blockSize;
        for (int i = 0; i < blockSize; i++) {
            int row = blockRow * blockSize + i;
            if (row < order) {
                RandomStream random = RandomStream.after((long) row * order + firstColumn);
                for (int j = 0; j < Math.min(blockSize, order - firstColumn); j++) block[i][j] = random.next();
            }
            if (blockRow == blockColumn) block[i][i] += row < order ? order : 1;
        }
        return block;
    }
}
