package io.pagewire.bench.workloads;

import static io.pagewire.bench.figures.TableFiles.cell;
import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import io.pagewire.SharedLongArray;
import io.pagewire.Stats;
import java.util.function.ToLongFunction;

/**
 * Two nodes pass pages back and forth, for counting allocation. Each is the home of half of them, so rank 0 serves
 * as much as it asks. It uses single elements, because a span is an object of the caller's.
 */
public final class PageTraffic implements Workload {
    private static final int PAGES = 256;
    private static final int STEPS_PER_BATCH = 20;
    private static final int STEPS_UNTIL_PUSHES = 5;

    private final Dsm dsm;
    private final SharedLongArray array;
    private final boolean writesEveryPage;
    private final ToLongFunction<Stats> counter;
    private final int steps;
    private long step;
    private long countBefore;

    private PageTraffic(Seat seat, boolean writesEveryPage, ToLongFunction<Stats> counter) {
        this.writesEveryPage = writesEveryPage;
        this.counter = counter;
        dsm = seat.dsm();
        array = dsm.longArray("traffic", (long) PAGES * Read.LONGS_PER_PAGE);
        steps = Math.max(STEPS_UNTIL_PUSHES, seat.scaled(STEPS_PER_BATCH));
        for (int page = 0; page < PAGES; page++) {
            if (homeOf(page) == dsm.rank()) array.set(cell(page, dsm.rank()), -1);
        }
    }

    /** Each node writes its own pages and reads the other's. The unit is a page fetched. */
    public static Workload fetching(Seat seat) {
        return new PageTraffic(seat, false, Stats::pagesFetched);
    }

    /** The same, with the pages pushed. The unit is a page pushed. */
    public static Workload pushing(Seat seat) {
        return new PageTraffic(seat, false, Stats::pagesPushed);
    }

    /** Both nodes write and read every page. The unit is a diff sent. */
    public static Workload diffing(Seat seat) {
        return new PageTraffic(seat, true, Stats::diffsSent);
    }

    @Override
    public void prepare() {
        dsm.barrier();
        countBefore = counter.applyAsLong(dsm.stats());
    }

    @Override
    public void run() {
        int self = dsm.rank();
        int other = 1 - self;
        for (int i = 0; i < steps; i++) {
            step++;
            for (int page = 0; page < PAGES; page++) {
                if (writes(self, page)) array.set(cell(page, self), step);
            }
            dsm.barrier();
            for (int page = 0; page < PAGES; page++) {
                if (writes(other, page)) expect("the other node's value", array.get(cell(page, other)), step);
            }
            dsm.barrier();
        }
    }

    @Override
    public long verify() {
        long count = counter.applyAsLong(dsm.stats()) - countBefore;
        expect(count > 0, "no page was counted");
        return count;
    }

    private boolean writes(int rank, int page) {
        return writesEveryPage || homeOf(page) == rank;
    }

    private static int homeOf(int page) {
        return 2 * page / PAGES;
    }

    private static long cell(int page, int rank) {
        return (long) page * Read.LONGS_PER_PAGE + rank;
    }
}
