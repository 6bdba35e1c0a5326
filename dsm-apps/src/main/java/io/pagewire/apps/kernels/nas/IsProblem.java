package io.pagewire.apps.kernels.nas;

import io.pagewire.apps.kernels.splash.radix.Keys;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The keys that IS ranks, whose bound is a power of 2, and the ranks that it must find. */
record IsProblem(Keys keys, List<Probe> probes) {
    static final int ROUNDS = 10;

    /** The key at a position has one rank in round 1, which then changes by the same drift in each round. */
    record Probe(int position, int firstRank, int drift) {
        int rank(int round) {
            return firstRank + drift * (round - 1);
        }
    }

    /** The figures are those of the NAS Parallel Benchmarks 3.4.2 (D. Bailey et al., NASA Ames Research Center). */
    static IsProblem official(ProblemClass problemClass) {
        return switch (problemClass) {
            case S ->
                new IsProblem(
                        new Keys(1 << 16, 1 << 11),
                        List.of(
                                new Probe(48_427, 1, 1),
                                new Probe(17_148, 19, 1),
                                new Probe(23_627, 347, 1),
                                new Probe(62_548, 64_916, -1),
                                new Probe(4_431, 65_462, -1)));
            case W ->
                new IsProblem(
                        new Keys(1 << 20, 1 << 16),
                        List.of(
                                new Probe(357_773, 1_248, 1),
                                new Probe(934_767, 11_697, 1),
                                new Probe(875_723, 1_039_986, -1),
                                new Probe(898_999, 1_043_895, -1),
                                new Probe(404_505, 1_048_017, -1)));
            case A ->
                new IsProblem(
                        new Keys(1 << 23, 1 << 19),
                        List.of(
                                new Probe(2_112_377, 104, 1),
                                new Probe(662_041, 17_523, 1),
                                new Probe(5_336_171, 123_928, 1),
                                new Probe(3_642_833, 8_288_932, -1),
                                new Probe(4_250_760, 8_388_264, -1)));
        };
    }

    /** Returns the keys that change before a round, and stay so, by their positions. Rounds count from 1. */
    Map<Integer, Integer> changes(int round) {
        return Map.of(round, round, round + ROUNDS, keys.bound() - round);
    }

    /** Returns the ranks of all probes, round after round. */
    int[] probedRanks() {
        return IntStream.rangeClosed(1, ROUNDS)
                .flatMap(round -> probes.stream().mapToInt(probe -> probe.rank(round)))
                .toArray();
    }
}
