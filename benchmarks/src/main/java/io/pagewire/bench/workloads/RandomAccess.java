package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.SharedDoubleArray;
import java.util.SplittableRandom;

/** Adds 1 to elements in a random order. The unit is one get and one set. */
public abstract class RandomAccess implements Workload {
    /** Elements that fill 32 MiB. */
    public static final int LARGE = 1 << 22;

    /** Elements that fill 128 KiB, and so stay in a core's own caches. */
    public static final int CACHED = 1 << 14;

    private static final int PER_BATCH = 1 << 20;

    final int[] indexes;
    private final int[] visits;
    private long batches;

    private RandomAccess(Seat seat, int length) {
        visits = new int[length];
        indexes =
                new SplittableRandom(1).ints(seat.scaled(PER_BATCH), 0, length).toArray();
        for (int index : indexes) visits[index]++;
    }

    public static Workload onArray(Seat seat, int length) {
        double[] array = new double[length];
        return new RandomAccess(seat, length) {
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

    public static Workload onElements(Seat seat, int length) {
        SharedDoubleArray array = seat.dsm().doubleArray("random", length);
        return new RandomAccess(seat, length) {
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
        for (int i = 0; i < visits.length; i++) expect("an element", (long) valueAt(i), batches * visits[i]);
        return indexes.length;
    }
}
