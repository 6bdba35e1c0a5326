package io.pagewire.apps.kernels.splash.radix;

import io.pagewire.Dsm;
import io.pagewire.IntSpan;
import io.pagewire.SharedIntArray;
import io.pagewire.Worker;

/**
 * Sums one row of counts from each thread, in a logarithmic number of barriers. The rows form a Fenwick tree: counted
 * from 1, row i ends up with the sum over as many threads, up to its own, as the lowest set bit of i says.
 */
final class PrefixTree {
    private final Worker worker;
    private final SharedIntArray rows;
    private final int width;

    PrefixTree(Dsm dsm, String name, Worker worker, int width) {
        this.worker = worker;
        this.width = width;
        rows = dsm.intArray(name, (long) worker.count() * width);
    }

    /** Every thread calls this. A barrier must come between reading the sums and the next call. */
    void build(int[] counts) {
        int mine = worker.index() + 1;
        int[] sums = counts.clone();
        rows.set(start(mine), sums, 0, width);
        worker.barrier();
        for (int half = 1; 2 * half <= worker.count(); half *= 2) {
            if (mine % (2 * half) == 0) {
                add(mine - half, sums);
                rows.set(start(mine), sums, 0, width);
            }
            worker.barrier();
        }
    }

    /** Returns the sums over the first so many threads. */
    int[] sumOfFirst(int threads) {
        int[] sums = new int[width];
        for (int row = threads; row > 0; row -= Integer.lowestOneBit(row)) add(row, sums);
        return sums;
    }

    private void add(int row, int[] sums) {
        try (IntSpan counts = rows.read(start(row), width)) {
            for (int i = 0; i < width; i++) sums[i] += counts.get(i);
        }
    }

    private long start(int row) {
        return (row - 1L) * width;
    }
}
