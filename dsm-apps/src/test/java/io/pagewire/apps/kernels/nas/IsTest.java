package io.pagewire.apps.kernels.nas;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Dsm;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import io.pagewire.apps.kernels.splash.radix.Keys;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The contract runs on a problem far below class S, whose answer is worked out here. */
class IsTest extends KernelContract {
    private static final IsProblem SMALL = solveNaively(4001, 256);

    /** Probes the first three keys whose ranks drift evenly, as those of the official probes do. */
    private static IsProblem solveNaively(int count, int bound) {
        NaiveStream random = new NaiveStream(314_159_265);
        int[] keys = new int[count];
        Arrays.setAll(keys, i -> (int) (bound / 4.0 * (random.next() + random.next() + random.next() + random.next())));
        int[][] rounds = new int[11][];
        for (int round = 1; round <= 10; round++) {
            keys[round] = round;
            keys[round + 10] = bound - round;
            rounds[round] = keys.clone();
        }
        List<IsProblem.Probe> probes = IntStream.range(21, count)
                .mapToObj(at -> new IsProblem.Probe(at, rank(rounds[1], at), rank(rounds[2], at) - rank(rounds[1], at)))
                .filter(probe -> IntStream.rangeClosed(1, 10)
                        .allMatch(round -> probe.rank(round) == rank(rounds[round], probe.position())))
                .limit(3)
                .toList();
        assertThat(probes).hasSize(3);
        return new IsProblem(new Keys(count, bound), probes);
    }

    private static int rank(int[] keys, int position) {
        return (int) Arrays.stream(keys).filter(key -> key < keys[position]).count();
    }

    @Override
    protected Kernel small() {
        return new Is(any -> SMALL);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                raise("is.ranks", 0),
                raise("is.ranks", 128),
                raise("is.ranks", 255),
                raise("is.probed", 0),
                raise("is.probed", 29));
    }

    private static Consumer<Dsm> raise(String array, int index) {
        return dsm -> dsm.intArray(array).getAndAdd(index, 1);
    }

    @ParameterizedTest(name = "{0} keys below {1}, {2} nodes of {3} threads")
    @CsvSource({"21, 16, 5, 5", "50, 65536, 3, 1", "3000, 16, 7, 3"})
    void ranksEveryValueWhenBucketsOrSharesAreEmpty(int count, int bound, int nodes, int threads) {
        Is is = new Is(any -> new IsProblem(new Keys(count, bound), List.of(new IsProblem.Probe(0, 0, 0))));

        assertThat(run(is, nodes, threads).details()).containsEntry("sorted", true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"S", "W"})
    void findsTheOfficialValues(String name) {
        Outcome outcome = run(prepared(new Is(), "--class", name), 2, 1);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(outcome.details()).containsEntry("class", name);
    }
}
