package io.pagewire.apps.kernels.treadmarks.quicksort;

import com.google.auto.service.AutoService;
import io.pagewire.SharedIntArray;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.RandomStream;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import java.util.Arrays;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Quicksort as in TreadMarks: workers take parts of a shared array from a locked queue, partition them, and
 * put parts back for others. The keys migrate with the tasks, and neighbouring parts share a page.
 */
@AutoService(Kernel.class)
@Command(name = "quicksort", description = "Sorts random integers, with a shared queue of sub-arrays.")
public final class Quicksort implements Kernel {
    private static final int MAX_SIZE = 1 << 30;

    /** So that JSON readers do not round the checksum. */
    private static final long CHECKSUM_MASK = (1L << 53) - 1;

    @Option(names = "--size", paramLabel = "N", description = "Keys to sort (default: ${DEFAULT-VALUE}).")
    private int size = 8_000_000;

    @Option(
            names = "--threshold",
            paramLabel = "N",
            description = "Parts of up to this many keys get a local sort (default: ${DEFAULT-VALUE}).")
    private int threshold = 1024;

    @Option(
            names = "--local-sort",
            paramLabel = "SORT",
            description = "That sort: library (the default) or bubble, whose time grows with the threshold.")
    private LocalSort localSort = LocalSort.LIBRARY;

    @Override
    public Suite suite() {
        return Suite.TREADMARKS;
    }

    @Override
    public void prepare() {
        Inputs.requireRange("--size", size, 1, MAX_SIZE);
        Inputs.requireRange("--threshold", threshold, 1, 1 << 20);
        // The shared keys, their twins, the workers' copies, and the two arrays that the verification compares.
        Inputs.requireMemory("--size " + size, 5.0 * Integer.BYTES * size);
    }

    @Override
    public Verification run(KernelContext context) {
        SharedIntArray keys = context.dsm().intArray("quicksort.keys", size);
        // The first task is the whole array, and it starts on rank 0.
        if (context.dsm().rank() == 0) keys.set(0, randomKeys(), 0, size);
        context.timed(worker -> new Sorter(context, worker, keys, threshold, localSort).run());
        return () -> verify(keys);
    }

    @Override
    public Number runPlain(PlainContext context) {
        int[] keys = randomKeys();
        context.timed(() -> sort(keys, new Part(0, size)));
        return checksum(keys);
    }

    private void sort(int[] keys, Part whole) {
        Part part = whole;
        while (part.length() > threshold) {
            int pivot = Partition.of(keys, part.from(), part.to());
            sort(keys, part.shorterSide(pivot));
            part = part.longerSide(pivot);
        }
        localSort.sort(keys, part.from(), part.to());
    }

    private int[] randomKeys() {
        RandomStream random = RandomStream.after(0);
        int[] keys = new int[size];
        Arrays.setAll(keys, i -> random.nextInt(Integer.MAX_VALUE));
        return keys;
    }

    private Outcome verify(SharedIntArray keys) {
        int[] expected = randomKeys();
        Arrays.sort(expected);
        int[] actual = keys.toArray();
        return new Outcome(Arrays.equals(actual, expected), checksum(actual)).with("size", size);
    }

    /** Depends on the keys' order. */
    private static long checksum(int[] keys) {
        long checksum = 0;
        for (int key : keys) checksum = 31 * checksum + key;
        return checksum & CHECKSUM_MASK;
    }
}
