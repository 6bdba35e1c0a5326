package io.pagewire.apps.kernels.treadmarks.tsp;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The search on one thread. It mostly starts from a bad tour, since a good one would hide a bound that is too high. */
class BrancherTest {
    private static final int MAX_EXPANSIONS = 2_000;

    @ParameterizedTest
    @EnumSource
    void agreesWithTheDynamicProgram(Shape shape) {
        for (int seed = 0; seed < 140; seed++) {
            Instance instance = shape.instance(1 + seed % 14, seed);
            assertThat(solve(instance, cityOrder(instance)))
                    .as(instance.name())
                    .isEqualTo(DynamicProgram.shortestLength(instance));
        }
    }

    @ParameterizedTest
    @EnumSource
    void solvesFiftyCitiesAlikeFromAnyStartAndInAnyNumbering(Shape shape) {
        Instance instance = shape.instance(49, 1);
        Incumbent good = cityOrder(instance);
        new LocalSearch(instance).run(0, good::offer);
        Instance renumbered =
                new Instance("renumbered", 49, (a, b) -> instance.weight((a * 5 + 3) % 49, (b * 5 + 3) % 49));

        assertThat(solve(renumbered, cityOrder(renumbered))).isEqualTo(solve(instance, good));
    }

    @Test
    void findsATourThatIsShorterByTheLeastPossibleAmount() {
        for (int seed = 0; seed < 300; seed++) {
            Instance instance = Shape.values()[seed % Shape.values().length].instance(8, seed);
            List<int[]> tours = allTours(instance);
            long shortest = tours.stream().mapToLong(instance::length).min().orElseThrow();
            int[] runnerUp = tours.stream()
                    .filter(tour -> instance.length(tour) > shortest)
                    .min(Comparator.comparingLong(instance::length))
                    .orElse(tours.get(0));

            assertThat(DynamicProgram.shortestLength(instance))
                    .as(instance.name())
                    .isEqualTo(shortest);
            assertThat(solve(instance, new Incumbent(instance, runnerUp)))
                    .as(instance.name())
                    .isEqualTo(shortest);
        }
    }

    @Test
    void localSearchComesWithinOnePercent() {
        Instance instance = Shape.UNIFORM.instance(60, 2);
        Incumbent incumbent = cityOrder(instance);
        new LocalSearch(instance).run(0, incumbent::offer);
        long found = incumbent.length();

        assertThat(instance.isTour(incumbent.tour())).isTrue();
        assertThat(found * 100).isLessThanOrEqualTo(solve(instance, incumbent) * 101);
    }

    private static Incumbent cityOrder(Instance instance) {
        return new Incumbent(instance, IntStream.range(0, instance.cities()).toArray());
    }

    private static long solve(Instance instance, Incumbent incumbent) {
        Brancher brancher = new Brancher(instance, incumbent, 0, () -> {});
        Deque<Subproblem> stack = new ArrayDeque<>(List.of(new Subproblem(instance.cities(), 1)));
        for (int i = 0; i < MAX_EXPANSIONS && !stack.isEmpty(); i++) stack.addAll(brancher.expand(stack.removeLast()));
        assertThat(stack).as("subproblems left of " + instance.name()).isEmpty();
        assertThat(instance.isTour(incumbent.tour())).isTrue();
        return instance.length(incumbent.tour());
    }

    private static List<int[]> allTours(Instance instance) {
        List<int[]> paths = List.<int[]>of(new int[] {0});
        for (int city = 1; city < instance.cities(); city++) {
            List<int[]> longer = new ArrayList<>();
            for (int[] path : paths) {
                for (int place = 1; place <= city; place++) {
                    int[] next = Arrays.copyOf(path, city + 1);
                    next[city] = next[place];
                    next[place] = city;
                    longer.add(next);
                }
            }
            paths = longer;
        }
        return paths;
    }
}
