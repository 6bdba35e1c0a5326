package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.SharedDoubleArray;
import java.util.SplittableRandom;

/** Adds 1 to elements in a random order. The unit is one get and one set. */
public abstract class RandomAccess implements Workload {
    private static final int LENGTH = 1 << 22;
    private static final int PER_BATCH = 1 << 20;

    final int[] indexes;
    private final int[] visits = new int[LENGTH];
    private long batches;

    private RandomAccess(Seat seat) {
        indexes =
                new SplittableRandom(1).ints(seat.scaled(PER_BATCH), 0, LENGTH).toArray();
        for (int index : indexes) visits[index]++;
    }

    public static Workload onArray(Seat seat) {
        double[] array = new double[LENGTH];
        return new RandomAccess(seat) {
            @Override
            public void run() {
                for (int index : indexes) array[index] += 1;
            }

            @Override
            double valueAt(int index) {
                return array[index];
            }
        };
    }

    public static Workload onElements(Seat seat) {
        SharedDoubleArray array = seat.dsm().doubleArray("random", LENGTH);
        return new RandomAccess(seat) {
            @Override
            public void run() {
                for (int index : indexes) array.set(index, array.get(index) + 1);
            }

            @Override
            double valueAt(int index) {
                return array.get(index);
            }
        };
    }

    abstract double valueAt(int index);

    @Override
    public long verify() {
        batches++;
        for (int i = 0; i < LENGTH; i++) expect("an element", (long) valueAt(i), batches * visits[i]);
        return indexes.length;
    }
}
