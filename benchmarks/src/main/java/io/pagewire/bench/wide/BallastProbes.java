package io.pagewire.bench.wide;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Consistency;
import io.pagewire.LongSpan;
import io.pagewire.Placement;
import io.pagewire.SharedLongArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.Lock;
import java.util.function.ObjLongConsumer;

/** Releases after one element is written, while rank 0 has little or much else. That should make no difference. */
final class BallastProbes {
    private static final Probe.Sizes MEBIBYTES = new Probe.Sizes(1, 256, "MiB");
    private static final long LONGS_PER_MEBIBYTE = (1 << 20) / Long.BYTES;

    private enum Ballast {
        ALLOCATED,
        /** Written by rank 1, which is its home, and read by rank 0. */
        CACHED,
        /** By rank 0, under the lock that is then timed, and before a barrier. */
        WRITTEN
    }

    /** Opens what is timed, given the lock that wrote the ballast and the home of the element. */
    private interface Timed {
        Operation open(Cell cell, Lock lock, Placement home);
    }

    private BallastProbes() {}

    static List<Probe> all() {
        List<Probe> probes = new ArrayList<>();
        for (Ballast ballast : Ballast.values()) {
            for (int home = 0; home < 2; home++) {
                for (Consistency consistency : Consistency.values()) {
                    String kind = consistency == Consistency.SCOPE ? "scope" : "lazy";
                    probes.add(probe(kind + " release", ballast, home, consistency, BallastProbes::release));
                    probes.add(probe(
                                    kind + " hand-over",
                                    ballast,
                                    home,
                                    consistency,
                                    (cell, lock, at) -> new Turns(cell, lock, 1, at))
                            .onOneThread());
                }
                probes.add(probe(
                        "barrier", ballast, home, Consistency.LAZY_RELEASE, (cell, lock, at) -> barrier(cell, at)));
            }
        }
        return probes;
    }

    private static Probe probe(String what, Ballast ballast, int home, Consistency consistency, Timed timed) {
        String name = "%s, home %s, beside %s"
                .formatted(
                        what, home == 0 ? "here" : "elsewhere", ballast.name().toLowerCase(Locale.ROOT));
        return Probe.everywhere(name, "call", MEBIBYTES, cell -> {
            Lock lock = cell.dsm().lock(cell.name(), consistency);
            SharedLongArray array = cell.dsm()
                    .longArray(
                            cell.name() + " ballast",
                            cell.size() * LONGS_PER_MEBIBYTE + 1,
                            Placement.node(ballast == Ballast.CACHED ? 1 : home));
            load(cell, array, ballast, lock);
            return timed.open(cell, lock, Placement.node(home)).then(() -> cell.free(array));
        });
    }

    private static void load(Cell cell, SharedLongArray array, Ballast ballast, Lock lock) {
        if (ballast == Ballast.CACHED && cell.worker().index() == cell.worker().count() - 1) array.fill(1);
        if (ballast == Ballast.WRITTEN && cell.isFirst()) {
            lock.lock();
            try {
                array.fill(1);
            } finally {
                lock.unlock();
            }
        }
        cell.worker().barrier();
        if (ballast == Ballast.CACHED && cell.isFirst()) {
            try (LongSpan span = array.read(0, (int) array.length())) {
                expect("the ballast", span.get(span.length() - 1), 1);
            }
        }
    }

    /** Rank 0's threads share the lock, which stays cached. */
    private static Operation release(Cell cell, Lock lock, Placement home) {
        return writes(
                cell,
                home,
                (element, step) -> {
                    if (cell.dsm().rank() != 0) return;
                    lock.lock();
                    try {
                        element.set(0, step);
                    } finally {
                        lock.unlock();
                    }
                },
                cell.dsm().rank() == 0);
    }

    private static Operation barrier(Cell cell, Placement home) {
        return writes(
                cell,
                home,
                (element, step) -> {
                    if (cell.dsm().rank() == 0) element.set(0, step);
                    cell.worker().barrier();
                },
                cell.isFirst());
    }

    /** Each of rank 0's threads writes the number of the step to an element of its own. */
    private static Operation writes(Cell cell, Placement home, ObjLongConsumer<SharedLongArray> step, boolean counts) {
        SharedLongArray element = cell.dsm().longArray(cell.ownName(), 1, home);
        long[] steps = new long[1];
        Operation writing = times -> {
            for (int i = 0; i < times; i++) step.accept(element, ++steps[0]);
            return counts ? times : 0;
        };
        return writing.then(() -> {
            expect("the element", element.get(0), cell.dsm().rank() == 0 ? steps[0] : 0);
            element.free();
        });
    }
}
