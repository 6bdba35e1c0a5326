package io.pagewire.bench.wide;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Elements, spans and bulk copies of each type, on valid pages. Each thread has an array of its own. */
final class AccessProbes {
    private static final Probe.Sizes SIZES = Probe.Sizes.from(10_007, "elements");
    private static final Probe.Sizes ATOMIC_SIZES = Probe.Sizes.from(1_009, "elements");

    /** A pass that takes a seed, and may return a sum. */
    private interface Pass {
        long run(Loops loops, int seed);
    }

    /** How one pass is checked: what to do first, and the plain pass that must have the same effect. */
    private record Check(Pass before, Pass twin) {}

    private static final Pass NOTHING = (loops, seed) -> 0;
    private static final Pass GET = (loops, seed) -> loops.getPlain();
    private static final Pass SET = seeded(Loops::setPlain);
    private static final Pass FILL = seeded(Loops::fillPlain);

    private final List<Probe> probes = new ArrayList<>();

    private AccessProbes() {}

    static List<Probe> all() {
        AccessProbes access = new AccessProbes();
        access.addType("byte", ByteLoops::new);
        access.addType("int", IntLoops::new);
        access.addType("long", LongLoops::new);
        access.addType("float", FloatLoops::new);
        access.addType("double", DoubleLoops::new);
        access.addShared("double", ", homed elsewhere", cell -> new DoubleLoops(cell, Placement.node(1)));
        return access.probes;
    }

    private void addType(String type, BiFunction<Cell, Placement, Loops> maker) {
        Function<Cell, Loops> open = cell -> maker.apply(cell, Placement.FIRST_WRITER);
        BiConsumer<String, Pass> plain = (name, pass) -> probes.add(Probe.onRankZero(
                        type + " plain " + name, "element", SIZES, cell -> passes(cell, open.apply(cell), pass, null))
                .onOneThread());
        plain.accept("get", GET);
        plain.accept("set", SET);
        plain.accept("copy", bare(Loops::copyPlain));
        plain.accept("fill", FILL);
        addShared(type, "", open);
    }

    private void addShared(String type, String where, Function<Cell, Loops> open) {
        Check read = new Check(NOTHING, GET);
        Check write = new Check(NOTHING, SET);
        Check copy = new Check(SET, NOTHING);
        Check add = new Check(NOTHING, bare(Loops::addPlain));
        record Row(
                String name,
                Pass pass,
                Check check,
                @Nullable String plain) {}
        for (Row row : List.of(
                new Row("element get", (loops, seed) -> loops.getElements(), read, "get"),
                new Row("element set", seeded(Loops::setElements), write, "set"),
                new Row("span get", (loops, seed) -> loops.getSpan(), read, "get"),
                new Row("span set", seeded(Loops::setSpan), write, "set"),
                new Row("bulk get", bare(Loops::copyOut), copy, "copy"),
                new Row("bulk set", bare(Loops::copyIn), copy, "copy"),
                new Row("bulk fill", seeded(Loops::fill), new Check(NOTHING, FILL), "fill"),
                new Row("bulk toArray", bare(Loops::toArray), copy, null),
                new Row("getAndAdd", bare(Loops::getAndAdd), add, null),
                new Row("compareAndSet", bare(Loops::compareAndSet), add, null))) {
            Probe probe = Probe.onRankZero(
                    type + " " + row.name() + where,
                    "element",
                    row.check().equals(add) ? ATOMIC_SIZES : SIZES,
                    cell -> passes(cell, open.apply(cell), row.pass(), row.check()));
            probes.add(row.plain() == null ? probe : probe.against(type + " plain " + row.plain()));
        }
    }

    private static Operation passes(Cell cell, Loops loops, Pass pass, @Nullable Check check) {
        reset(loops);
        return new Operation() {
            private long sum;

            @Override
            public long run(int times) {
                for (int seed = 0; seed < times; seed++) sum += pass.run(loops, seed);
                return (long) times * cell.size();
            }

            @Override
            public void finish() {
                if (check != null) {
                    // The seed comes from the sums, so that the compiler cannot drop them. Zero would change nothing.
                    int seed = 1 + (int) (sum & 15);
                    reset(loops);
                    check.before().run(loops, seed);
                    expect(
                            cell.name() + "'s result",
                            pass.run(loops, seed),
                            check.twin().run(loops, seed));
                    expect(cell.name() + "'s contents", loops.getElements(), loops.getPlain());
                }
                loops.array().free();
            }
        };
    }

    private static void reset(Loops loops) {
        loops.setPlain(0);
        loops.copyIn();
    }

    private static Pass seeded(ObjIntConsumer<Loops> write) {
        return (loops, seed) -> {
            write.accept(loops, seed);
            return 0;
        };
    }

    private static Pass bare(Consumer<Loops> pass) {
        return seeded((loops, seed) -> pass.accept(loops));
    }
}
