package io.pagewire.apps.kernels.splash.lu;

import io.pagewire.apps.kernel.RandomStream;
import java.util.Arrays;

/** The finished factors L and U of a matrix, and what can be told from them. */
record Factors(InputMatrix input, Source blocks) {
    /** Gives a block of a matrix, which is valid until the next call. */
    @FunctionalInterface
    interface Source {
        double[][] block(int row, int column);
    }

    private enum Part {
        ALL,
        UPPER,
        BELOW_DIAGONAL
    }

    double logDeterminant() {
        double sum = 0;
        for (int k = 0; k < input.blocks(); k++) {
            double[][] diagonal = blocks.block(k, k);
            for (int i = 0; i < diagonal.length; i++) sum += Math.log(diagonal[i][i]);
        }
        return sum;
    }

    /**
     * Returns the largest relative difference between L U x and A x, for a random x. That takes quadratic time, and
     * since no element of x is near 0, every value of the factors counts.
     */
    double residual() {
        RandomStream random = RandomStream.after((long) input.order() * input.order());
        double[] x = new double[input.paddedOrder()];
        Arrays.setAll(x, i -> 1 + random.next());
        double[] ax = multiply(input::block, Part.ALL, x);
        double[] ux = multiply(blocks, Part.UPPER, x);
        double[] below = multiply(blocks, Part.BELOW_DIAGONAL, ux);
        double worst = 0;
        for (int i = 0; i < x.length; i++) worst = Math.max(worst, Math.abs(ux[i] + below[i] - ax[i]) / ax[i]);
        return worst;
    }

    private double[] multiply(Source matrix, Part part, double[] x) {
        int size = input.blockSize();
        double[] product = new double[x.length];
        for (int row = 0; row < input.blocks(); row++) {
            int end = part == Part.BELOW_DIAGONAL ? row + 1 : input.blocks();
            for (int column = part == Part.UPPER ? row : 0; column < end; column++) {
                double[][] block = matrix.block(row, column);
                for (int i = 0; i < size; i++) {
                    int from = row == column && part == Part.UPPER ? i : 0;
                    int to = row == column && part == Part.BELOW_DIAGONAL ? i : size;
                    for (int j = from; j < to; j++) product[row * size + i] += block[i][j] * x[column * size + j];
                }
            }
        }
        return product;
    }
}
