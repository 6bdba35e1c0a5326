package io.pagewire.apps.kernels.splash.radix;

import io.pagewire.Dsm;
import io.pagewire.IntSpan;
import io.pagewire.Range;
import io.pagewire.SharedIntArray;
import io.pagewire.Worker;

/**
 * One thread's part in ordering shared keys by a digit. It counts the values in its share of the keys, learns from
 * everybody's counts where its keys of each value belong, and writes them there.
 */
public final class Distribution {
    private final Worker worker;
    private final Range mine;
    private final PrefixTree tree;
    private final int[] ordered;
    private final int[][] batchCounts;

    /** Prepares to order {@code count} keys, with a shared array of this name for the counts. */
    public Distribution(Dsm dsm, String name, Worker worker, int count, int radix) {
        this.worker = worker;
        mine = worker.share(0, count);
        tree = new PrefixTree(dsm, name, worker, radix);
        ordered = new int[(int) Math.min(Digit.BATCH, mine.length())];
        batchCounts = new int[Digit.batches(mine.length())][];
    }

    /**
     * Every thread calls this, and it ends with a barrier. Keys with the same value keep their order.
     *
     * @return where in {@code to} the keys of each value start, and lastly their number
     */
    public int[] distribute(Digit digit, SharedIntArray from, SharedIntArray to) {
        int[] counts = count(digit, from);
        tree.build(counts);
        int[] starts = Digit.starts(tree.sumOfFirst(worker.count()));
        int[] next = tree.sumOfFirst(worker.index());
        for (int value = 0; value < next.length; value++) {
            next[value] += starts[value];
            to.prefetch(next[value], counts[value]);
        }
        for (int batch = 0; batch < batchCounts.length; batch++) {
            try (IntSpan keys = read(from, batch)) {
                order(digit, keys, Digit.starts(batchCounts[batch]), ordered);
            }
            Digit.copyRuns(ordered, batchCounts[batch], to::set, next);
        }
        worker.barrier();
        return starts;
    }

    private int[] count(Digit digit, SharedIntArray from) {
        for (int batch = 0; batch < batchCounts.length; batch++) {
            try (IntSpan keys = read(from, batch)) {
                batchCounts[batch] = count(digit, keys);
            }
        }
        return digit.total(batchCounts);
    }

    private static int[] count(Digit digit, IntSpan keys) {
        int[] counts = new int[digit.radix()];
        for (int i = 0; i < keys.length(); i++) counts[digit.of(keys.get(i))]++;
        return counts;
    }

    private IntSpan read(SharedIntArray keys, int batch) {
        long first = mine.from() + (long) batch * Digit.BATCH;
        return keys.read(first, (int) Math.min(Digit.BATCH, mine.to() - first));
    }

    private static void order(Digit digit, IntSpan keys, int[] next, int[] ordered) {
        for (int i = 0; i < keys.length(); i++) {
            int key = keys.get(i);
            ordered[next[digit.of(key)]++] = key;
        }
    }
}
