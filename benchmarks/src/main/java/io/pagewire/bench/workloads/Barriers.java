package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import io.pagewire.Reduction;

/** Empty barriers. */
public final class Barriers implements Workload {
    static final int PER_BATCH = 2_000;

    private final Dsm dsm;
    private final int barriers;
    private long passed;

    public Barriers(Seat seat) {
        dsm = seat.dsm();
        barriers = seat.scaled(PER_BATCH);
    }

    @Override
    public void prepare() {
        dsm.barrier();
    }

    @Override
    public void run() {
        for (int i = 0; i < barriers; i++) dsm.barrier();
        passed += barriers;
    }

    /** A node that was out of step would meet this reduction with a barrier, which is an error. */
    @Override
    public long verify() {
        expect("the barriers that all nodes passed", dsm.allReduce(passed, Reduction.SUM), passed * dsm.size());
        return barriers;
    }
}
