package io.pagewire.apps.kernels.treadmarks.quicksort;

import io.pagewire.Dsm;
import io.pagewire.IntSpan;
import io.pagewire.SharedAtomicLong;
import io.pagewire.SharedIntArray;
import io.pagewire.Worker;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernels.treadmarks.TaskQueue;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part of the sort. It keeps its parts on a stack of its own, and queues one only when a worker wants it:
 * each time the lock leaves a node, all keys that the node has moved since the last time are sent to their home.
 */
final class Sorter {
    /** Parts shorter than a worker's fair share over this are not worth the lock and their pages' journey. */
    private static final int TASKS_PER_WORKER = 64;

    private final Worker worker;
    private final SharedIntArray keys;
    private final TaskQueue queue;
    private final long shortestTask;
    private final int[] local;
    private final Deque<Part> stack = new ArrayDeque<>();

    /** The idle workers, less the parts on their way to them. Reading it sends nothing while it stays the same. */
    private final SharedAtomicLong demand;

    Sorter(KernelContext context, Worker worker, SharedIntArray keys, int threshold) {
        this.worker = worker;
        this.keys = keys;
        Dsm dsm = context.dsm();
        Lock lock = dsm.lock("quicksort.queue", context.consistency());
        queue = new TaskQueue(dsm, "quicksort.queue", lock, worker.count(), Part.ENCODED_LENGTH);
        shortestTask = Math.max(threshold, keys.length() / worker.count() / TASKS_PER_WORKER);
        local = new int[threshold];
        demand = dsm.atomicLong("quicksort.demand");
    }

    /** Returns when no worker has a part left. */
    void run() {
        if (worker.index() == 0) stack.push(new Part(0, (int) keys.length()));
        for (Part part = next(); part != null; part = next()) sort(part);
    }

    private @Nullable Part next() {
        if (!stack.isEmpty()) return stack.pop();
        demand.incrementAndGet();
        long[] task = queue.take();
        if (task == null) return null;
        // The keys were written outside the lock, so a scope lock does not reveal them. The atomic, which the giver
        // wrote after them, does.
        demand.get();
        return Part.decode(task);
    }

    private void sort(Part whole) {
        Part part = whole;
        while (part.length() > local.length) {
            int pivot = partition(part);
            stack.push(part.shorterSide(pivot));
            part = part.longerSide(pivot);
            if (demand.get() > 0) giveLongest();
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

    private void giveLongest() {
        Part longest = Collections.max(stack, Comparator.comparingInt(Part::length));
        if (longest.length() < shortestTask) return;
        if (demand.getAndDecrement() > 0 && queue.offer(longest.encode())) stack.remove(longest);
        else demand.incrementAndGet();
    }
}
