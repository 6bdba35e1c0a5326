package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.bench.members.Member;

/** Empty barriers. */
public final class Barriers implements Workload {
    static final int PER_BATCH = 1_000;

    private final Member member;
    private final int barriers;
    private long passed;

    public Barriers(Member member, Scale scale) {
        this.member = member;
        barriers = scale.of(PER_BATCH);
    }

    @Override
    public void prepare() {
        member.barrier();
    }

    @Override
    public void run() {
        for (int i = 0; i < barriers; i++) member.barrier();
        passed += barriers;
    }

    /** A member that was out of step would meet this sum with a barrier. */
    @Override
    public long verify() {
        expect("the barriers that all members passed", member.sum(passed), passed * member.size());
        return barriers;
    }
}
