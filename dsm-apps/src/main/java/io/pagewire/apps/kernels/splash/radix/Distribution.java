package io.pagewire.apps.kernels.splash.radix;

import io.pagewire.Dsm;
import io.pagewire.IntSpan;
import io.pagewire.Range;
import io.pagewire.SharedIntArray;
import io.pagewire.Worker;
import java.util.Arrays;

/**
 * One thread's part in ordering shared keys by a digit. It counts the values in its share of the keys, learns from
 * everybody's counts where its keys of each value belong, and writes them there.
 */
public final class Distribution {
    /** Keys wait in a short queue for each value, since a bulk copy is far cheaper than as many single stores. */
    private static final int QUEUED_KEYS = 1 << 17;

    /** A loop over this many keys is compiled as a whole method, early in a run. */
    private static final int CHUNK = 1 << 12;

    private final Worker worker;
    private final Range mine;
    private final PrefixTree tree;
    private final int queueLength;
    private final int[] queues;

    /** For each value, the next free place in {@link #queues}. */
    private final int[] tails;

    /** Prepares to order {@code count} keys, with a shared array of this name for the counts. */
    public Distribution(Dsm dsm, String name, Worker worker, int count, int radix) {
        this.worker = worker;
        mine = worker.share(0, count);
        tree = new PrefixTree(dsm, name, worker, radix);
        queueLength = Integer.highestOneBit((int) Math.min(QUEUED_KEYS / radix, mine.length() / radix + 1));
        queues = new int[radix * queueLength];
        tails = new int[radix];
        Arrays.setAll(tails, value -> value * queueLength);
    }

    /**
     * Every thread calls this, and it ends with a barrier. Keys with the same value keep their order.
     *
     * @return where in {@code to} the keys of each value start, and lastly their number
     */
    public int[] distribute(Digit digit, SharedIntArray from, SharedIntArray to) {
        int[] counts = new int[digit.radix()];
        try (IntSpan keys = from.read(mine.from(), (int) mine.length())) {
            for (int first = 0; first < keys.length(); first += CHUNK) count(digit, keys, first, counts);
        }
        tree.build(counts);
        int[] starts = Digit.starts(tree.sumOfFirst(worker.count()));
        int[] next = tree.sumOfFirst(worker.index());
        for (int value = 0; value < next.length; value++) {
            next[value] += starts[value];
            to.prefetch(next[value], counts[value]);
        }
        try (IntSpan keys = from.read(mine.from(), (int) mine.length())) {
            for (int first = 0; first < keys.length(); first += CHUNK) scatter(digit, keys, first, to, next);
        }
        for (int value = 0; value < next.length; value++) flush(value, to, next);
        worker.barrier();
        return starts;
    }

    private static void count(Digit digit, IntSpan keys, int first, int[] counts) {
        int end = Math.min(keys.length(), first + CHUNK);
        for (int i = first; i < end; i++) counts[digit.of(keys.get(i))]++;
    }

    private void scatter(Digit digit, IntSpan keys, int first, SharedIntArray to, int[] next) {
        int end = Math.min(keys.length(), first + CHUNK);
        for (int i = first; i < end; ) {
            i = enqueue(digit, keys, i, end);
            if (i < end) flush(digit.of(keys.get(i)), to, next);
        }
    }

    /** Stops at the first key whose queue is full. With no call in it, the loop checks the span only once. */
    private int enqueue(Digit digit, IntSpan keys, int first, int end) {
        for (int i = first; i < end; i++) {
            int key = keys.get(i);
            int value = digit.of(key);
            int tail = tails[value];
            if (tail == (value + 1) * queueLength) return i;
            queues[tail] = key;
            tails[value] = tail + 1;
        }
        return end;
    }

    private void flush(int value, SharedIntArray to, int[] next) {
        int head = value * queueLength;
        int length = tails[value] - head;
        to.set(next[value], queues, head, length);
        next[value] += length;
        tails[value] = head;
    }
}
