package io.pagewire.bench.members;

import io.pagewire.Dsm;
import io.pagewire.LongSpan;
import io.pagewire.Reduction;
import io.pagewire.SharedLongArray;
import java.util.concurrent.locks.Lock;

/** A Pagewire node. */
public record PagewireMember(Dsm dsm) implements Member {
    /** A long run comes round to old pages, rather than use ever more memory. They still have to miss. */
    private static final long RING_PAGES = 1 << 18;

    @Override
    public int rank() {
        return dsm.rank();
    }

    @Override
    public int size() {
        return dsm.size();
    }

    @Override
    public void barrier() {
        dsm.barrier();
    }

    @Override
    public long sum(long value) {
        return dsm.allReduce(value, Reduction.SUM);
    }

    @Override
    public Guarded guarded(int length) {
        Lock lock = dsm.lock("guarded");
        SharedLongArray array = dsm.longArray("guarded", length);
        return new Guarded() {
            @Override
            public void lock(long[] into) {
                lock.lock();
                for (int i = 0; i < length; i++) into[i] = array.get(i);
            }

            @Override
            public void unlock(long[] values) {
                for (int i = 0; i < length; i++) array.set(i, values[i]);
                lock.unlock();
            }
        };
    }

    @Override
    public Pages pages(int longsPerPage) {
        SharedLongArray array = dsm.longArray("pages", RING_PAGES * longsPerPage);
        long[] copy = new long[longsPerPage];
        return new Pages() {
            @Override
            public void write(long page, long[] values) {
                array.set(page % RING_PAGES * longsPerPage, values, 0, longsPerPage);
            }

            @Override
            public long[] read(long page) {
                array.get(page % RING_PAGES * longsPerPage, copy, 0, longsPerPage);
                return copy;
            }

            @Override
            public long misses() {
                return dsm.stats().remoteFaults();
            }
        };
    }

    @Override
    public Block block(int length) {
        SharedLongArray array = dsm.longArray("block", length);
        return new Block() {
            @Override
            public void fill(long first) {
                try (LongSpan span = array.write(0, length)) {
                    for (int i = 0; i < length; i++) span.set(i, first + i);
                }
            }

            @Override
            public long sum() {
                // As on the peers, one piece is summed while the next ones travel.
                array.prefetch(0, length);
                long total = 0;
                for (int from = 0; from < length; from += Store.LONGS_PER_PIECE) {
                    try (LongSpan span = array.read(from, Math.min(Store.LONGS_PER_PIECE, length - from))) {
                        total += sumOf(span);
                    }
                }
                return total;
            }
        };
    }

    private static long sumOf(LongSpan span) {
        long total = 0;
        for (int i = 0; i < span.length(); i++) total += span.get(i);
        return total;
    }

    @Override
    public Grids grids(int size) {
        return new SharedGrids.Spans(dsm, size);
    }
}
