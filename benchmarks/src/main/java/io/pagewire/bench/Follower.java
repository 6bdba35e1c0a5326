package io.pagewire.bench;

import io.pagewire.bench.workloads.Seat;
import io.pagewire.bench.workloads.Workload;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** The main class of every process of a case but rank 0. */
public final class Follower {
    static final int RUN_BATCH = 'b';
    static final int FINISH = 'f';

    private final Semaphore orders = new Semaphore(0);
    private final AtomicLong batchesOrdered = new AtomicLong();

    private Follower() {}

    /** Takes the case's name, the rank, rank 0's port and whether the run is quick. */
    public static void main(String[] args) throws Exception {
        Follower follower = new Follower();
        Thread listener = new Thread(follower::listen, "orders");
        listener.setDaemon(true);
        listener.start();

        Case chosen = new Suite().named(args[0]);
        try (Seat seat = chosen.seat(
                        Integer.parseInt(args[1]), Integer.parseInt(args[2]), Boolean.parseBoolean(args[3]));
                Workload workload = chosen.workload().open(seat)) {
            follower.obey(workload);
        }
    }

    private void obey(Workload workload) throws Exception {
        for (long done = 0; ; done++) {
            orders.acquire();
            if (done == batchesOrdered.get()) return; // The only order that adds no batch is the one to finish.
            workload.prepare();
            workload.run();
            workload.verify();
        }
    }

    /** The pipe closes however rank 0 ends, so this process cannot outlive it, even in the middle of a batch. */
    private void listen() {
        try {
            for (int order = System.in.read(); order >= 0; order = System.in.read()) {
                if (order == RUN_BATCH) batchesOrdered.incrementAndGet();
                orders.release();
            }
        } catch (IOException e) {
            System.err.println("lost rank 0: " + e);
        }
        Runtime.getRuntime().halt(1);
    }
}
