package io.pagewire.apps.kernels.splash.cholesky;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.SharedAtomicLong;
import io.pagewire.SharedIntArray;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.Lock;

/**
 * A task queue for each worker, each under a lock of its own. The schedule says how many tasks a queue will ever get,
 * so it is just a count and the tasks in their order of arrival. A node's threads share one handle.
 */
final class PanelQueues {
    /** Each queue starts on a page of its own. */
    private static final int INTS_PER_PAGE = 1024;

    private final Dsm dsm;
    private final Consistency consistency;
    private final Schedule schedule;
    private final long[] starts;
    private final SharedIntArray queues;

    PanelQueues(Dsm dsm, Consistency consistency, Schedule schedule) {
        this.dsm = dsm;
        this.consistency = consistency;
        this.schedule = schedule;
        starts = new long[schedule.workers() + 1];
        for (int worker = 0; worker < schedule.workers(); worker++) {
            long pages = schedule.tasksFromOthers(worker) / INTS_PER_PAGE + 1L;
            starts[worker + 1] = starts[worker] + pages * INTS_PER_PAGE;
        }
        queues = dsm.intArray("cholesky.queues", starts[schedule.workers()]);
    }

    /** Puts a task that the caller has finished in the queue of each other worker that needs it. */
    void announce(int task) {
        boolean isFirst = true;
        for (int follower : schedule.followers(task)) {
            if (follower == schedule.owner(task)) continue;
            if (isFirst && consistency == Consistency.SCOPE) handovers(task).incrementAndGet();
            isFirst = false;
            put(follower, task);
        }
    }

    private void put(int worker, int task) {
        Lock lock = lock(worker);
        lock.lock();
        try {
            int count = queues.get(starts[worker]) + 1;
            queues.set(starts[worker], count);
            queues.set(starts[worker] + count, task);
            lock.newCondition().signal();
        } finally {
            lock.unlock();
        }
    }

    /** Waits until a worker's queue has had more tasks than it has taken, and returns those further ones. */
    int[] take(int worker, int taken) {
        Lock lock = lock(worker);
        int[] tasks;
        lock.lock();
        try {
            while (queues.get(starts[worker]) == taken) lock.newCondition().await();
            tasks = new int[queues.get(starts[worker]) - taken];
            queues.get(starts[worker] + 1 + taken, tasks, 0, tasks.length);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for a panel");
        } finally {
            lock.unlock();
        }
        if (consistency == Consistency.SCOPE) {
            for (int task : tasks) handovers(task).get();
        }
        return tasks;
    }

    private Lock lock(int worker) {
        return dsm.lock("cholesky.queue." + worker, consistency);
    }

    /**
     * Panels are written outside the queues' locks, so a scope lock does not reveal them. An atomic does: the owner
     * writes its own before it announces a task, and whoever takes the task reads it.
     */
    private SharedAtomicLong handovers(int task) {
        return dsm.atomicLong("cholesky.handovers." + schedule.owner(task));
    }
}
