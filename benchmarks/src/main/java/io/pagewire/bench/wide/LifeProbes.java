package io.pagewire.bench.wide;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.SharedLongArray;
import io.pagewire.Span;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Opening and closing spans, opening and freeing arrays, and a node's small services. */
final class LifeProbes {
    private static final Probe.Sizes SPANNED = Probe.Sizes.from(10_007, "longs");
    private static final Probe.Sizes OPENED = Probe.Sizes.from(1_000_003, "longs");

    private LifeProbes() {}

    static List<Probe> all() {
        return List.of(
                onArray("read span, open and close", SPANNED, (cell, array) -> use(array.read(0, cell.size()), cell)),
                onArray("write span, open and close", SPANNED, (cell, array) -> use(array.write(0, cell.size()), cell)),
                onArray("prefetch, valid pages", SPANNED, (cell, array) -> array.prefetch(0, cell.size())),
                onArray(
                        "array, open again",
                        SPANNED,
                        (cell, array) -> expect(
                                "the length", cell.dsm().longArray(array.name()).length(), cell.size())),
                fresh(
                        "array, create and free",
                        "array",
                        OPENED,
                        array -> expect(array.length() > 0, "the array is empty")),
                fresh("array, create, write one and free", "array", OPENED, array -> array.set(array.length() - 1, 1)),
                fresh("array, create, fill and free", "element", SPANNED, array -> array.fill(1)),
                Probe.onRankZero(
                        "stats",
                        "call",
                        Probe.Sizes.NONE,
                        cell -> cell.apart(step -> expect(cell.dsm().stats().messages() > 0, "nothing was counted"))),
                Probe.onRankZero(
                        "startThread and join",
                        "thread",
                        Probe.Sizes.NONE,
                        cell -> cell.apart(step -> startAndJoin(cell))));
    }

    private static void use(Span span, Cell cell) {
        try (span) {
            expect("the span's length", span.length(), cell.size());
        }
    }

    private static Probe onArray(String name, Probe.Sizes sizes, BiConsumer<Cell, SharedLongArray> call) {
        return Probe.onRankZero(name, "call", sizes, cell -> {
            SharedLongArray array = cell.dsm().longArray(cell.ownName(), cell.size());
            array.fill(1);
            return cell.apart(step -> call.accept(cell, array)).then(array::free);
        });
    }

    private static Probe fresh(String name, String unit, Probe.Sizes sizes, Consumer<SharedLongArray> use) {
        return Probe.onRankZero(name, unit, sizes, cell -> {
            Operation lives = cell.apart(step -> {
                SharedLongArray array = cell.dsm().longArray(cell.ownName() + " " + step, cell.size());
                use.accept(array);
                array.free();
            });
            return times -> lives.run(times) * (unit.equals("element") ? cell.size() : 1);
        });
    }

    private static void startAndJoin(Cell cell) {
        AtomicLong runs = new AtomicLong();
        try {
            cell.dsm().startThread("probe", runs::incrementAndGet).join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        expect("the thread's runs", runs.get(), 1);
    }
}
