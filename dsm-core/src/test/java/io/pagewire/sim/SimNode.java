package io.pagewire.sim;

import io.pagewire.Dsm;
import io.pagewire.Stats;
import io.pagewire.net.Host;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import org.agrona.LangUtil;

/** One simulated node, with threads and sleeps in virtual time. */
public record SimNode(Dsm dsm, Host host) {
    /** A step of a test. */
    @FunctionalInterface
    public interface Action {
        void run() throws Exception;
    }

    static void unchecked(Action action) {
        try {
            action.run();
        } catch (Exception e) {
            LangUtil.rethrowUnchecked(e);
        }
    }

    public static void locked(Lock lock, Action action) {
        lock.lock();
        try {
            unchecked(action);
        } finally {
            lock.unlock();
        }
    }

    public int rank() {
        return dsm.rank();
    }

    /** Runs the action on one rank only. */
    public void on(int rank, Action action) {
        if (rank() == rank) unchecked(action);
    }

    /** Runs the action on one rank, and then a barrier on all. */
    public void step(int rank, Action action) {
        on(rank, action);
        dsm.barrier();
    }

    /** Starts a thread, and returns the action that waits for its end. */
    public Runnable fork(Action action) {
        boolean[] done = {false};
        host.fork("forked", () -> {
            unchecked(action);
            host.enter();
            done[0] = true;
            host.exit();
        });
        return () -> waitUntil(() -> done[0], Host.FOREVER);
    }

    public void sleep(long ns) {
        waitUntil(() -> false, ns);
    }

    /** Sleeps until a point of virtual time, by which tests order the nodes without telling the protocol. */
    public void at(long ms) {
        sleep(ms * SimCluster.MS - host.nanoTime());
    }

    /** Returns what this node's counters gain while the action runs. */
    public Stats cost(Action action) {
        Stats before = dsm.stats();
        unchecked(action);
        return dsm.stats().minus(before);
    }

    private void waitUntil(BooleanSupplier condition, long timeoutNs) {
        host.enter();
        try {
            unchecked(() -> host.await(condition, timeoutNs));
        } finally {
            host.exit();
        }
    }
}
