package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import io.pagewire.LongSpan;
import io.pagewire.Placement;
import io.pagewire.Reduction;
import io.pagewire.SharedLongArray;
import io.pagewire.Stats;
import java.util.Map;

/** Every other node writes its share of rank 0's array, and all flush at one barrier. The unit is a byte. */
public final class Incast implements Workload {
    /** The share of the writers' datagrams that were sent again. */
    public static final String RESENDS = "incast-resends";

    private static final int LONGS_PER_WRITER = (4 << 20) / Long.BYTES;

    /** Changes every byte of a value from batch to batch, so that the diffs are whole pages. */
    private static final long EVERY_BYTE = 0x0101010101010101L;

    private final Dsm dsm;
    private final int share;
    private final SharedLongArray array;
    private Stats before;
    private long batch;

    public Incast(Dsm dsm, Scale scale) {
        this.dsm = dsm;
        share = scale.of(LONGS_PER_WRITER);
        array = dsm.longArray("incast", (dsm.size() - 1L) * share, Placement.node(0));
        before = dsm.stats();
    }

    @Override
    public void prepare() {
        batch++;
        dsm.barrier();
    }

    @Override
    public void run() {
        if (dsm.rank() > 0) array.fill((dsm.rank() - 1L) * share, share, valueOf(dsm.rank()));
        dsm.barrier();
    }

    @Override
    public long verify() {
        for (int writer = 1; writer < dsm.size() && dsm.rank() == 0; writer++) {
            try (LongSpan span = array.read((writer - 1L) * share, share)) {
                for (int i = 0; i < share; i++) expect("a flushed value", span.get(i), valueOf(writer));
            }
        }
        return array.length() * Long.BYTES;
    }

    @Override
    public Map<String, Double> takeFigures() {
        Stats now = dsm.stats();
        Stats spent = now.minus(before);
        before = now;
        long[] totals = dsm.rank() == 0 ? new long[2] : new long[] {spent.resends(), spent.datagrams()};
        dsm.allReduce(totals, Reduction.SUM);
        return Map.of(RESENDS, (double) totals[0] / (totals[1] - totals[0]));
    }

    private long valueOf(int writer) {
        return (batch + writer) * EVERY_BYTE;
    }
}
