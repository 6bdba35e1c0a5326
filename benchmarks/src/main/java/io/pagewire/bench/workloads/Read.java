package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.bench.members.Member;
import java.util.Arrays;

/** A true miss: rank 1 writes a new page, and after a barrier rank 0 reads it. A batch is that one read. */
public final class Read implements Workload {
    static final int LONGS_PER_PAGE = 4096 / Long.BYTES;

    private final Member member;
    private final Member.Pages pages;
    private final boolean reads;
    private long[] values = new long[LONGS_PER_PAGE];
    private long batch;
    private long missesBefore;

    public Read(Member member) {
        this.member = member;
        pages = member.pages(LONGS_PER_PAGE);
        reads = member.rank() == Member.READER;
    }

    @Override
    public void prepare() {
        batch++;
        if (!reads) {
            Arrays.setAll(values, i -> batch + i);
            pages.write(batch, values);
        }
        missesBefore = pages.misses();
        member.barrier();
    }

    @Override
    public void run() {
        if (reads) values = pages.read(batch);
    }

    @Override
    public long verify() {
        // The writer waits here during the read, as it would at the next barrier of a real program.
        member.barrier();
        if (reads) {
            for (int i = 0; i < LONGS_PER_PAGE; i++) expect("a value read", values[i], batch + i);
            expect("the number of misses", pages.misses() - missesBefore, 1);
        }
        return 1;
    }
}
