package io.pagewire.apps.kernels.treadmarks;

import io.pagewire.Dsm;
import io.pagewire.SharedLongArray;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue of tasks in shared memory, for workers whose tasks make further tasks. A task is a fixed number of
 * words, and the one with the lowest first word comes out first. Zeroed arrays are an empty queue, so no node has to
 * set it up.
 */
public final class TaskQueue {
    /** Enough for every worker to find something between two visits of the others, and few enough to scan. */
    private static final int SLOTS_PER_WORKER = 2;

    private static final int MAX_SLOTS = 256;

    // The words of the header, which end with one priority for each slot.
    private static final int SIZE = 0;
    private static final int IDLE_WORKERS = 1;
    private static final int PRIORITIES = 2;

    private final int workers;
    private final int capacity;
    private final int taskLength;
    private final Lock lock;
    private final Condition workOrEnd;
    private final SharedLongArray header;
    private final SharedLongArray slots;

    /** Opens the queue with this name. The caller may guard more with the lock, and hold it around any call. */
    public TaskQueue(Dsm dsm, String name, Lock lock, int workers, int taskLength) {
        this.workers = workers;
        this.taskLength = taskLength;
        this.lock = lock;
        capacity = Math.min(SLOTS_PER_WORKER * workers, MAX_SLOTS);
        workOrEnd = lock.newCondition();
        header = dsm.longArray(name + ".header", PRIORITIES + (long) capacity);
        slots = dsm.longArray(name + ".slots", (long) capacity * taskLength);
    }

    /** Tells whether another task fits. The caller holds the lock. */
    public boolean hasRoom() {
        return header.get(SIZE) < capacity;
    }

    /** Adds a task if it fits, and returns whether it did. */
    public boolean offer(long[] task) {
        lock.lock();
        try {
            if (!hasRoom()) return false;
            store(add(SIZE, 1) - 1, task);
            workOrEnd.signal();
            return true;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Waits for a task, on behalf of a worker that has none. Returns null when the queue is empty and every worker is
     * here, since only a worker with a task can make another.
     */
    public long @Nullable [] take() {
        lock.lock();
        try {
            if (add(IDLE_WORKERS, 1) == workers && header.get(SIZE) == 0) workOrEnd.signalAll();
            while (header.get(SIZE) == 0) {
                if (header.get(IDLE_WORKERS) == workers) return null;
                workOrEnd.await();
            }
            add(IDLE_WORKERS, -1);
            return removeLowest();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for a task");
        } finally {
            lock.unlock();
        }
    }

    private long[] removeLowest() {
        long last = add(SIZE, -1);
        long lowest = last;
        for (long slot = 0; slot < last; slot++) {
            if (header.get(PRIORITIES + slot) < header.get(PRIORITIES + lowest)) lowest = slot;
        }
        long[] task = load(lowest);
        if (lowest != last) store(lowest, load(last));
        return task;
    }

    private long[] load(long slot) {
        long[] task = new long[taskLength];
        slots.get(slot * taskLength, task, 0, taskLength);
        return task;
    }

    /** The priority is repeated in the header, so that choosing a slot fetches no other slot's pages. */
    private void store(long slot, long[] task) {
        slots.set(slot * taskLength, task, 0, taskLength);
        header.set(PRIORITIES + slot, task[0]);
    }

    private long add(int word, long amount) {
        long value = header.get(word) + amount;
        header.set(word, value);
        return value;
    }
}
