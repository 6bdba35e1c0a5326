package io.pagewire.bench.wide;

import io.pagewire.apps.kernel.BadInputException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of the survey.
 *
 * @param unit what the cost is for
 * @param hasThreads whether it is also run with several threads on each node
 * @param plain the probe that does the same on a Java array
 */
record Probe(
        String name,
        String unit,
        Sizes sizes,
        boolean hasThreads,
        @Nullable String plain,
        Function<Cell, Operation> open) {
    static final int THREADS = 4;

    /** The two sizes, which are 0 if the operation has none, and what they count. */
    record Sizes(int small, int large, String of) {
        static final Sizes NONE = new Sizes(0, 0, "");

        /** Both are odd. */
        static Sizes from(int small, String of) {
            return new Sizes(small, 10 * small + 1, of);
        }

        List<Integer> all() {
            return small == large ? List.of(small) : List.of(small, large);
        }

        @Override
        public String toString() {
            return small == large ? "" : small + "/" + large + " " + of;
        }
    }

    /** Returns a probe for the threads of both nodes. */
    static Probe everywhere(String name, String unit, Sizes sizes, Function<Cell, Operation> open) {
        return new Probe(name, unit, sizes, true, null, open);
    }

    /** Returns a probe for rank 0's threads, while rank 1 only serves. */
    static Probe onRankZero(String name, String unit, Sizes sizes, Function<Cell, Operation> open) {
        return everywhere(name, unit, sizes, cell -> cell.dsm().rank() == 0 ? open.apply(cell) : Operation.NONE);
    }

    /** Returns the probes that have any of these texts in their names, with their plain ones. No texts pick all. */
    static List<Probe> matching(List<String> texts) {
        List<Probe> all = Stream.of(
                        AccessProbes.all(),
                        LockProbes.all(),
                        CollectiveProbes.all(),
                        LifeProbes.all(),
                        BallastProbes.all())
                .flatMap(List::stream)
                .toList();
        Set<@Nullable String> picked = new LinkedHashSet<>();
        for (String text : texts.isEmpty() ? List.of("") : texts) {
            List<Probe> matches =
                    all.stream().filter(probe -> probe.name.contains(text)).toList();
            if (matches.isEmpty()) {
                throw new BadInputException("no operation has \"" + text + "\" in its name; --list shows them all");
            }
            matches.forEach(probe -> Collections.addAll(picked, probe.name, probe.plain));
        }
        return all.stream().filter(probe -> picked.contains(probe.name)).toList();
    }

    Probe onOneThread() {
        return new Probe(name, unit, sizes, false, plain, open);
    }

    Probe against(String other) {
        return new Probe(name, unit, sizes, hasThreads, other, open);
    }

    /** Returns the name under which one measurement is reported. */
    String key(int size, int threads) {
        return name + "/" + size + "/" + threads;
    }
}
