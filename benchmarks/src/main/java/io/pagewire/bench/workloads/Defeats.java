package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Dsm;
import io.pagewire.SharedLongArray;
import java.util.SplittableRandom;
import java.util.concurrent.locks.Lock;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Patterns that lure an adaptation in, and then make its work useless. The unit is a step. */
public final class Defeats implements Workload {
    private static final int PAGE = Read.LONGS_PER_PAGE;

    private final Dsm dsm;
    private final int steps;
    private final LongConsumer body;
    private long step;

    private Defeats(Seat seat, int steps, LongConsumer body) {
        this.dsm = seat.dsm();
        this.steps = seat.scaled(steps);
        this.body = body;
    }

    /** One node rewrites eight pages in every step. The other reads them twice running, and then not six times. */
    public static Workload ofPush(Seat seat) {
        Dsm dsm = seat.dsm();
        SharedLongArray array = dsm.longArray("pages", 8 * PAGE);
        return new Defeats(seat, 800, step -> {
            if (dsm.rank() == 1) array.fill(step);
            dsm.barrier();
            if (dsm.rank() == 0 && step % 8 < 2) expectPages(array, 0, 8, step);
            dsm.barrier();
        });
    }

    /** The nodes take turns to rewrite eight pages three times, so that a home has just moved when its writer stops. */
    public static Workload ofMigration(Seat seat) {
        Dsm dsm = seat.dsm();
        SharedLongArray array = dsm.longArray("pages", 8 * PAGE);
        return new Defeats(seat, 600, step -> {
            if (dsm.rank() == step / 3 % 2) {
                expectPages(array, 0, 8, step - 1);
                array.fill(step);
            }
            dsm.barrier();
        });
    }

    /** Each node changes a little of a page that the other has read a few times, and then reads no more for long. */
    public static Workload ofInline(Seat seat) {
        Dsm dsm = seat.dsm();
        SharedLongArray array = dsm.longArray("pages", 2 * PAGE);
        return new Defeats(seat, 2000, step -> {
            array.fill((long) dsm.rank() * PAGE, 24, step);
            dsm.barrier();
            if (step % 16 < 2) expectPages(array, 1 - dsm.rank(), 1, step);
            dsm.barrier();
        });
    }

    /** One node rewrites a word of every page. The other reads runs of three pages, just enough to look sequential. */
    public static Workload ofFetchAhead(Seat seat) {
        Dsm dsm = seat.dsm();
        int pages = 8192;
        SharedLongArray array = dsm.longArray("pages", (long) pages * PAGE);
        SplittableRandom random = new SplittableRandom(1);
        return new Defeats(seat, 20, step -> {
            for (long page = 0; page < pages && dsm.rank() == 1; page++) array.set(page * PAGE, step);
            dsm.barrier();
            for (int run = 0; run < 100 && dsm.rank() == 0; run++) {
                expectPages(array, random.nextInt(pages - 3), 3, step);
            }
            dsm.barrier();
        });
    }

    /** Both nodes take runs of seven locks, each of which ends just as it has been trusted. */
    public static Workload ofLockAhead(Seat seat) {
        Dsm dsm = seat.dsm();
        Lock[] locks = IntStream.range(0, 512)
                .mapToObj(cell -> dsm.lock("cell." + cell))
                .toArray(Lock[]::new);
        SharedLongArray lastSteps = dsm.longArray("last steps", locks.length);
        SplittableRandom random = new SplittableRandom(dsm.rank());
        return new Defeats(seat, 200, step -> {
            int first = random.nextInt(locks.length - 7);
            for (int cell = first; cell < first + 7; cell++) {
                Lock lock = locks[cell];
                lock.lock();
                try {
                    lastSteps.set(cell, step);
                } finally {
                    lock.unlock();
                }
            }
            dsm.barrier();
        });
    }

    /** One node rewrites 8 MiB. The others all read it in one step, and in the next each reads a part of its own. */
    public static Workload ofMulticast(Seat seat) {
        Dsm dsm = seat.dsm();
        int pages = 2048;
        int part = pages / dsm.size();
        SharedLongArray array = dsm.longArray("pages", (long) pages * PAGE);
        return new Defeats(seat, 20, step -> {
            if (dsm.rank() == 0) array.fill(step);
            dsm.barrier();
            boolean together = step % 2 == 0;
            expectPages(array, together ? 0 : dsm.rank() * part, together ? pages : part, step);
            dsm.barrier();
        });
    }

    private static void expectPages(SharedLongArray array, int firstPage, int count, long value) {
        for (long page = firstPage; page < firstPage + count; page++) {
            expect("a page's value", array.get(page * PAGE), value);
        }
    }

    @Override
    public void prepare() {
        dsm.barrier();
    }

    @Override
    public void run() {
        for (int i = 0; i < steps; i++) body.accept(++step);
    }

    @Override
    public long verify() {
        return steps;
    }
}
