package io.pagewire.apps.kernels.treadmarks.quicksort;

import io.pagewire.Dsm;
import io.pagewire.SharedAtomicLong;
import io.pagewire.SharedIntArray;
import io.pagewire.Worker;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernels.treadmarks.TaskQueue;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part of the sort. It keeps its parts on a stack of its own, and queues one only when a worker wants it.
 * It works on a private copy of its task: each time the lock leaves a node, all shared keys that the node has moved
 * since the last time are sent to their home, so only those that are sorted or given away should have moved.
 */
final class Sorter {
    /** Parts shorter than a worker's fair share over this are not worth the lock and their pages' journey. */
    private static final int TASKS_PER_WORKER = 64;

    private final Worker worker;
    private final SharedIntArray keys;
    private final TaskQueue queue;
    private final long shortestTask;
    private final int threshold;
    private final LocalSort localSort;
    private final Deque<Part> stack = new ArrayDeque<>();

    /** The idle workers, less the parts on their way to them. Reading it sends nothing while it stays the same. */
    private final SharedAtomicLong demand;

    /** The keys of the current task, which lies between two indexes. */
    private int[] local = {};

    private int localFrom;
    private int localTo;

    Sorter(KernelContext context, Worker worker, SharedIntArray keys, int threshold, LocalSort localSort) {
        this.localSort = localSort;
        this.worker = worker;
        this.keys = keys;
        Dsm dsm = context.dsm();
        Lock lock = dsm.lock("quicksort.queue", context.consistency());
        queue = new TaskQueue(dsm, "quicksort.queue", lock, worker.count(), Part.ENCODED_LENGTH);
        shortestTask = Math.max(threshold, keys.length() / worker.count() / TASKS_PER_WORKER);
        this.threshold = threshold;
        demand = dsm.atomicLong("quicksort.demand");
    }

    /** Returns when no worker has a part left. */
    void run() {
        if (worker.index() == 0) stack.push(copyIn(new Part(0, (int) keys.length())));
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
        return copyIn(Part.decode(task));
    }

    private Part copyIn(Part task) {
        if (local.length < task.length()) local = new int[task.length()];
        localFrom = task.from();
        localTo = task.to();
        keys.get(localFrom, local, 0, task.length());
        return task;
    }

    private void sort(Part whole) {
        Part part = whole;
        while (part.length() > threshold) {
            int pivot = localFrom + Partition.of(local, part.from() - localFrom, part.to() - localFrom);
            stack.push(part.shorterSide(pivot));
            part = part.longerSide(pivot);
            if (demand.get() > 0) giveLongest();
        }
        localSort.sort(local, part.from() - localFrom, part.to() - localFrom);
        writeBack(part);
    }

    /** Takes along the pivot that follows the part, unless that is another task's. */
    private void writeBack(Part part) {
        keys.set(part.from(), local, part.from() - localFrom, Math.min(part.to() + 1, localTo) - part.from());
    }

    private void giveLongest() {
        Part longest = Collections.max(stack, Comparator.comparingInt(Part::length));
        if (longest.length() < shortestTask) return;
        writeBack(longest);
        if (demand.getAndDecrement() > 0 && queue.offer(longest.encode())) stack.remove(longest);
        else demand.incrementAndGet();
    }
}
