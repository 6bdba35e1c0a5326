package io.pagewire.apps.kernels.nas;

import io.pagewire.DoubleSpan;
import io.pagewire.Dsm;
import io.pagewire.SharedDoubleArray;
import io.pagewire.Worker;

/** One thread's end of CG's exchanges. In each it writes its part of a shared array, waits, and reads all of it. */
final class SharedExchange implements InverseIteration.Exchange {
    private final Worker worker;
    private final SharedDoubleArray vector;
    private final double[] copy;

    /** Sums use two arrays in turn, so that a thread can write its next part while others still read the last. */
    private final SharedDoubleArray[] parts;

    private int turn;

    SharedExchange(Dsm dsm, Worker worker, int order) {
        this.worker = worker;
        vector = dsm.doubleArray("cg.vector", order);
        copy = new double[order];
        parts = new SharedDoubleArray[] {
            dsm.doubleArray("cg.even", worker.count()), dsm.doubleArray("cg.odd", worker.count())
        };
    }

    /** All threads add in the same order, so they get the same bits. */
    @Override
    public double sum(double part) {
        turn = 1 - turn;
        parts[turn].set(worker.index(), part);
        worker.barrier();
        double sum = 0;
        try (DoubleSpan all = parts[turn].read(0, worker.count())) {
            for (int i = 0; i < all.length(); i++) sum += all.get(i);
        }
        return sum;
    }

    /** One array is enough here: a sum's barrier has passed since anybody read it. */
    @Override
    public double[] whole(double[] part) {
        vector.set(worker.share(0, copy.length).from(), part, 0, part.length);
        worker.barrier();
        vector.get(0, copy, 0, copy.length);
        return copy;
    }
}
