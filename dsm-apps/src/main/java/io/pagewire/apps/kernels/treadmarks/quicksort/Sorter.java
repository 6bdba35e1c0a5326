package io.pagewire.apps.kernels.treadmarks.quicksort;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.IntSpan;
import io.pagewire.SharedAtomicLong;
import io.pagewire.SharedIntArray;
import io.pagewire.Worker;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernels.treadmarks.TaskQueue;
import java.util.Arrays;
import java.util.concurrent.locks.Lock;

/** One thread's part of the sort. It offers one side of each large partition to the others, and goes on alone. */
final class Sorter {
    /** Parts shorter than a worker's fair share over this are not worth the lock and their pages' journey. */
    private static final int TASKS_PER_WORKER = 32;

    private final Worker worker;
    private final SharedIntArray keys;
    private final TaskQueue queue;
    private final int shortestTask;
    private final int[] local;

    /**
     * Keys are partitioned outside the queue's lock, so a scope lock does not reveal them to the worker that takes the
     * task. An atomic does: the giver writes it, and the taker reads it.
     */
    private final SharedAtomicLong handovers;

    private final boolean isScoped;

    Sorter(KernelContext context, Worker worker, SharedIntArray keys, int threshold) {
        this.worker = worker;
        this.keys = keys;
        Dsm dsm = context.dsm();
        Lock lock = dsm.lock("quicksort.queue", context.consistency());
        queue = new TaskQueue(dsm, "quicksort.queue", lock, worker.count(), Part.ENCODED_LENGTH);
        shortestTask = (int) Math.max(threshold, keys.length() / worker.count() / TASKS_PER_WORKER);
        local = new int[threshold];
        handovers = dsm.atomicLong("quicksort.handovers");
        isScoped = context.consistency() == Consistency.SCOPE;
    }

    /** Returns when no worker has a part left. */
    void run() {
        if (worker.index() == 0) sort(new Part(0, (int) keys.length()));
        for (long[] task = queue.take(); task != null; task = queue.take()) {
            if (isScoped) handovers.get();
            sort(Part.decode(task));
        }
    }

    /** Recurs only into the shorter side, so the depth is logarithmic. */
    private void sort(Part whole) {
        Part part = whole;
        while (part.length() > local.length) {
            int pivot = partition(part);
            Part shorter = part.shorterSide(pivot);
            if (shorter.length() < shortestTask || !offer(shorter)) sort(shorter);
            part = part.longerSide(pivot);
        }
        keys.get(part.from(), local, 0, part.length());
        Arrays.sort(local, 0, part.length());
        keys.set(part.from(), local, 0, part.length());
    }

    private int partition(Part part) {
        try (IntSpan span = keys.write(part.from(), part.length())) {
            return part.from() + Partition.of(span);
        }
    }

    private boolean offer(Part part) {
        if (isScoped) handovers.incrementAndGet();
        return queue.offer(part.encode());
    }
}
