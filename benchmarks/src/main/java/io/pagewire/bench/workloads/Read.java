package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import io.pagewire.SharedLongArray;
import java.util.Arrays;

/** A true miss: rank 1 writes a new page, and after a barrier rank 0 reads it. A batch is that one read. */
public final class Read implements Workload {
    static final int LONGS_PER_PAGE = 4096 / Long.BYTES;

    /** A long run comes round to old pages, rather than use ever more memory. They still have to miss. */
    private static final long PAGES = 1 << 18;

    private final Dsm dsm;
    private final SharedLongArray pages;
    private final long[] values = new long[LONGS_PER_PAGE];
    private long batch;
    private long faultsBefore;

    public Read(Seat seat) {
        dsm = seat.dsm();
        pages = dsm.longArray("read", PAGES * LONGS_PER_PAGE);
    }

    @Override
    public void prepare() {
        batch++;
        if (dsm.rank() == 1) {
            Arrays.setAll(values, i -> batch + i);
            pages.set(pageStart(), values, 0, values.length);
        }
        faultsBefore = dsm.stats().remoteFaults();
        dsm.barrier();
    }

    @Override
    public void run() {
        if (dsm.rank() == 0) pages.get(pageStart(), values, 0, values.length);
    }

    @Override
    public long verify() {
        // The writer waits here during the read, as it would at the next barrier of a real program.
        dsm.barrier();
        if (dsm.rank() == 0) {
            for (int i = 0; i < values.length; i++) expect("a value read", values[i], batch + i);
            expect("the number of misses", dsm.stats().remoteFaults() - faultsBefore, 1);
        }
        return 1;
    }

    private long pageStart() {
        return batch % PAGES * LONGS_PER_PAGE;
    }
}
