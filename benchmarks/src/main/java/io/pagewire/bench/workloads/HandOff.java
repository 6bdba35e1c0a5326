package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.bench.members.Member;

/** Every member loops: lock, add 1, note who held the lock, unlock. The unit is a real change of holder. */
public final class HandOff implements Workload {
    private static final int PER_BATCH = 400;
    private static final long MAX_TAKES_PER_BATCH = 1_000_000_000;
    private static final int COUNT = 0;
    private static final int HOLDER = 1;
    private static final int CHANGES = 2;

    private final Member member;
    private final long[] state = new long[3];
    private final Member.Guarded guarded;
    private final int rank;
    private final int changesPerBatch;
    private long wantedChanges;
    private long takes;

    public HandOff(Member member, Scale scale) {
        this.member = member;
        rank = member.rank();
        guarded = member.guarded(state.length);
        changesPerBatch = scale.of(PER_BATCH);
    }

    @Override
    public void prepare() {
        wantedChanges += changesPerBatch;
        member.barrier();
    }

    @Override
    public void run() {
        long limit = takes + MAX_TAKES_PER_BATCH;
        while (takes < limit && take()) takes++;
    }

    /** Returns false, having changed nothing, once the batch is complete. */
    private boolean take() {
        guarded.lock(state);
        boolean goesOn = state[CHANGES] < wantedChanges;
        if (goesOn) {
            state[COUNT]++;
            if (state[HOLDER] != rank) state[CHANGES]++;
            state[HOLDER] = rank;
        }
        guarded.unlock(state);
        return goesOn;
    }

    @Override
    public long verify() {
        expect("the count", state[COUNT], member.sum(takes));
        expect("the number of hand-offs", state[CHANGES], wantedChanges);
        return changesPerBatch;
    }
}
