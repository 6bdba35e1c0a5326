package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.bench.members.Member;

/** Rank 1 fills an array; barrier; rank 0 sums it; barrier. The unit is a byte. */
public final class Bulk implements Workload {
    static final int BYTES = 64 << 20;

    private final Member member;
    private final int length;
    private final Member.Block block;
    private long batch;
    private long sum;

    public Bulk(Member member, Scale scale) {
        this.member = member;
        length = scale.of(BYTES / Long.BYTES);
        block = member.block(length);
    }

    @Override
    public void prepare() {
        batch++;
        member.barrier();
    }

    @Override
    public void run() {
        if (member.rank() == Member.WRITER) block.fill(batch);
        member.barrier();
        if (member.rank() == Member.READER) sum = block.sum();
        member.barrier();
    }

    @Override
    public long verify() {
        if (member.rank() == Member.READER) expect("the sum", sum, batch * length + (length - 1L) * length / 2);
        return (long) length * Long.BYTES;
    }
}
