package io.pagewire.model;

import io.pagewire.Adaptation;
import io.pagewire.Placement;
import io.pagewire.coherence.Limits;
import io.pagewire.net.sim.Faults;
import io.pagewire.node.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What the threads of a random program must agree on, all drawn from one seed. The rest they draw as they go. */
final class Scenario {
    /** An array, and the few elements that the program fights over: neighbours, and the ends of pages. */
    record Data(AnyArray.Type type, int length, long[] hot, Placement placement) {}

    /** How a phase ends. */
    enum Meeting {
        NONE,
        /** One thread of each node calls a collective, while the others carry on. */
        NODES,
        /** Some of the threads meet at a named barrier. */
        SOME_THREADS,
        ALL_THREADS
    }

    /** A stretch of random steps, and the barrier after it. */
    record Phase(int steps, Meeting meeting, long parties) {}

    final int nodes;
    final int[] threadsOf;
    final int threads;
    final int locks;
    final List<Data> arrays = new ArrayList<>();
    final List<Phase> phases = new ArrayList<>();
    final Faults faults;
    final Tuning tuning;
    final Adaptation[] disabled;

    /** Whether threads mostly write elements of their own, as programs do whose homes move and pages are pushed. */
    final boolean partitioned;

    Scenario(SplittableRandom random) {
        nodes = random.nextInt(20) == 0 ? random.nextInt(1, 21) : random.nextInt(2, 6);
        int mostThreads = nodes > 5 ? 1 : random.nextInt(1, 4);
        threadsOf = random.ints(nodes, 1, mostThreads + 1).toArray();
        threads = IntStream.of(threadsOf).sum();
        locks = random.nextInt(6) == 0 ? LockSteps.LOCKS_TO_SWEEP : random.nextInt(1, 6);
        for (int left = random.nextInt(1, 4); left > 0; left--) arrays.add(data(random, nodes));
        int mostSteps = 6 + random.nextInt(100) / threads;
        for (int left = random.nextInt(1, 25); left > 0; left--) {
            phases.add(new Phase(
                    random.nextInt(1, mostSteps), pick(random, Meeting.values()), random.nextLong(1, 1L << threads)));
        }
        phases.add(new Phase(0, Meeting.ALL_THREADS, 0));
        faults = faults(random);
        tuning = new Tuning(
                limits(random, Limits.forNodes(nodes)), random.nextBoolean() ? 100 : random.nextInt(1, 4), () -> 0);
        disabled = Stream.of(Adaptation.values())
                .filter(each -> random.nextInt(6) == 0)
                .toArray(Adaptation[]::new);
        partitioned = random.nextBoolean();
    }

    /** Each limit is sometimes so small that what happens at it happens all the time. */
    private static Limits limits(SplittableRandom random, Limits usual) {
        return new Limits(
                random.nextInt(3) == 0 ? random.nextInt(1, 12) : usual.loggedIntervals(),
                random.nextInt(3) == 0 ? random.nextInt(1, 8) : usual.fetchWindowPages(),
                random.nextInt(3) == 0 ? random.nextInt(2000) : usual.backlogBytes(),
                random.nextInt(5) == 0 ? random.nextInt(1, 4) : usual.subscribedPages(),
                random.nextInt(3) > 0 ? random.nextInt(60) : usual.smallDiffBytes(),
                random.nextInt(3) == 0 ? random.nextInt(12) : usual.cachePages(),
                random.nextBoolean() ? random.nextInt(20_000) : usual.coolingNs(),
                random.nextBoolean());
    }

    static <T> T pick(SplittableRandom random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Data data(SplittableRandom random, int nodes) {
        AnyArray.Type type = pick(random, AnyArray.Type.values());
        int pages = random.nextInt(6) == 0 ? random.nextInt(65, 140) : random.nextInt(1, 5);
        int length = pages * type.perPage() - random.nextInt(3);
        long[] hot = LongStream.generate(() -> (long) random.nextInt(pages + 1) * type.perPage())
                .limit(random.nextInt(1, 5))
                .flatMap(edge -> LongStream.range(edge - random.nextInt(1, 6), edge + random.nextInt(1, 6)))
                .map(index -> Math.max(0, Math.min(length - 1, index)))
                .toArray();
        Placement[] placements = {Placement.BLOCK, Placement.CYCLIC, Placement.node(random.nextInt(nodes))};
        return new Data(type, length, hot, random.nextInt(4) == 0 ? pick(random, placements) : Placement.FIRST_WRITER);
    }

    private static Faults faults(SplittableRandom random) {
        return Faults.NONE
                .loss(pick(random, new Double[] {0.0, 0.0, 0.02, 0.1, 0.2, 0.3}))
                .duplication(random.nextBoolean() ? 0 : random.nextDouble(0.2))
                .reordering(random.nextBoolean() ? 0 : random.nextDouble(0.4))
                .delay(1_000, pick(random, new Long[] {10_000L, 200_000L, 3_000_000L}))
                .maxDatagramBytes(pick(random, new Integer[] {1200, 9000, 60_000}));
    }
}
