package io.pagewire.apps.kernels.nas;

import com.google.auto.service.AutoService;
import io.pagewire.Dsm;
import io.pagewire.IntSpan;
import io.pagewire.Range;
import io.pagewire.SharedIntArray;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Verification;
import io.pagewire.apps.kernels.splash.radix.Digit;
import io.pagewire.apps.kernels.splash.radix.Distribution;
import io.pagewire.apps.kernels.splash.radix.Keys;
import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

/**
 * Integer sort: finds the rank of every value, which is the number of smaller keys, ten times over.
 *
 * <p>In each round the threads move their keys into shared buckets, so all write to all. Each then counts the keys in a
 * run of buckets. The keys crowd in the middle of their range, so the runs are cut to hold equally many keys.
 */
@AutoService(Kernel.class)
@Command(name = "is", description = "Ranks integer keys by sorting them into buckets.")
public final class Is extends NasKernel<IsProblem> {
    private static final int BUCKET_BITS = 10;

    public Is() {
        this(IsProblem::official);
    }

    Is(Function<ProblemClass, IsProblem> problems) {
        super(ProblemClass.A, problems);
    }

    @Override
    public Verification run(KernelContext context) {
        IsProblem problem = problem();
        Keys input = problem.keys();
        Digit bucket = bucket(input);
        int probes = problem.probes().size();
        Dsm dsm = context.dsm();
        SharedIntArray keys = dsm.intArray("is.keys", input.count());
        SharedIntArray buckets = dsm.intArray("is.buckets", input.count());
        SharedIntArray ranks = dsm.intArray("is.ranks", input.bound());
        SharedIntArray probed = dsm.intArray("is.probed", (long) IsProblem.ROUNDS * probes);
        context.parallel(worker -> input.fill(worker, keys, buckets));

        context.timed(worker -> {
            Range mine = worker.share(0, input.count());
            Distribution distribution = new Distribution(dsm, "is.counts", worker, input.count(), bucket.radix());
            for (int round = 1; round <= IsProblem.ROUNDS; round++) {
                problem.changes(round).forEach((position, key) -> {
                    if (mine.from() <= position && position < mine.to()) keys.set(position, key);
                });
                int[] starts = distribution.distribute(bucket, keys, buckets);
                rankBuckets(mine, bucket, starts, buckets, ranks);
                worker.barrier();
                // No probe is at a key that changes, and the ranks stay until after the next round's barriers.
                for (int i = 0; i < probes && worker.index() == 0; i++) {
                    int key = keys.get(problem.probes().get(i).position());
                    probed.set((round - 1L) * probes + i, ranks.get(key));
                }
                context.progress("round", round, IsProblem.ROUNDS);
            }
        });
        return () -> verify(problem, probed.toArray(), ranks.toArray());
    }

    /** Ranks the values of the buckets that start in a share of the keys. */
    private static void rankBuckets(
            Range share, Digit bucket, int[] starts, SharedIntArray buckets, SharedIntArray ranks) {
        if (share.length() == 0) return;
        int first = firstBucketFrom(share.from(), starts);
        // Empty buckets at the very end start in nobody's share.
        int end = share.to() == buckets.length() ? bucket.radix() : firstBucketFrom(share.to(), starts);
        int lowest = first << bucket.shift();
        int[] counts = new int[(end - first) << bucket.shift()];
        try (IntSpan keys = buckets.read(starts[first], starts[end] - starts[first])) {
            count(keys, lowest, counts);
        }
        countsToRanks(counts, starts[first]);
        ranks.set(lowest, counts, 0, counts.length);
    }

    private static int firstBucketFrom(long position, int[] starts) {
        int bucket = 0;
        while (starts[bucket] < position) bucket++;
        return bucket;
    }

    private static void count(IntSpan keys, int lowest, int[] counts) {
        for (int i = 0; i < keys.length(); i++) counts[keys.get(i) - lowest]++;
    }

    @Override
    public Number runPlain(PlainContext context) {
        IsProblem problem = problem();
        Keys input = problem.keys();
        int[] keys = input.get(0, input.count());
        int[] buckets = new int[keys.length];
        IntStream.Builder probed = IntStream.builder();
        context.timed(() -> {
            for (int round = 1; round <= IsProblem.ROUNDS; round++) {
                problem.changes(round).forEach((position, key) -> keys[position] = key);
                bucket(input).distribute(keys, buckets);
                int[] ranks = count(buckets, input.bound());
                countsToRanks(ranks, 0);
                for (IsProblem.Probe probe : problem.probes()) probed.add(ranks[keys[probe.position()]]);
                context.progress("round", round, IsProblem.ROUNDS);
            }
        });
        return probed.build().asLongStream().sum();
    }

    private static int[] count(int[] keys, int bound) {
        int[] counts = new int[bound];
        for (int key : keys) counts[key]++;
        return counts;
    }

    private static void countsToRanks(int[] counts, int smallerKeys) {
        int rank = smallerKeys;
        for (int value = 0; value < counts.length; value++) {
            int count = counts[value];
            counts[value] = rank;
            rank += count;
        }
    }

    private static Digit bucket(Keys keys) {
        int shift = Math.max(0, keys.bits() - BUCKET_BITS);
        return new Digit(shift, keys.bound() >> shift);
    }

    private Outcome verify(IsProblem problem, int[] probed, int[] ranks) {
        int[] keys = problem.keys().get(0, problem.keys().count());
        for (int round = 1; round <= IsProblem.ROUNDS; round++) {
            problem.changes(round).forEach((position, key) -> keys[position] = key);
        }
        boolean probesMatch = Arrays.equals(probed, problem.probedRanks());
        boolean sorted = ranksSort(keys, ranks);
        return outcome(
                        probesMatch && sorted,
                        Arrays.stream(probed).asLongStream().sum())
                .with("probesMatch", probesMatch)
                .with("sorted", sorted);
    }

    /**
     * Gives each key its place by the ranks. The keys are then in order, with no gap and none lost, exactly if the
     * places of each value end where those of the next begin. This also checks the ranks of values that no key has.
     */
    private static boolean ranksSort(int[] keys, int[] ranks) {
        int[] next = ranks.clone();
        for (int key : keys) next[key]++;
        return ranks[0] == 0 && Arrays.equals(next, 0, next.length - 1, ranks, 1, ranks.length);
    }
}
