package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import io.pagewire.LongSpan;
import io.pagewire.SharedLongArray;

/** Rank 1 fills an array; barrier; rank 0 sums it; barrier. The unit is a byte. */
public final class Bulk implements Workload {
    static final int BYTES = 64 << 20;

    private final Dsm dsm;
    private final int length;
    private final SharedLongArray array;
    private long batch;
    private long sum;

    public Bulk(Seat seat) {
        dsm = seat.dsm();
        length = seat.scaled(BYTES / Long.BYTES);
        array = dsm.longArray("bulk", length);
    }

    @Override
    public void prepare() {
        batch++;
        dsm.barrier();
    }

    @Override
    public void run() {
        if (dsm.rank() == 1) fill(batch);
        dsm.barrier();
        if (dsm.rank() == 0) sum = sum();
        dsm.barrier();
    }

    private void fill(long first) {
        try (LongSpan span = array.write(0, length)) {
            for (int i = 0; i < length; i++) span.set(i, first + i);
        }
    }

    private long sum() {
        try (LongSpan span = array.read(0, length)) {
            long total = 0;
            for (int i = 0; i < length; i++) total += span.get(i);
            return total;
        }
    }

    @Override
    public long verify() {
        if (dsm.rank() == 0) expect("the sum", sum, batch * length + (length - 1L) * length / 2);
        return (long) length * Long.BYTES;
    }
}
