package io.pagewire.apps.kernels.treadmarks.tsp;

import com.google.auto.service.AutoService;
import io.pagewire.Range;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import io.pagewire.apps.kernels.input.SameInput;
import io.pagewire.apps.kernels.treadmarks.tsp.SharedQueue.Totals;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The travelling salesman, solved exactly as in TreadMarks: workers share a queue of subproblems and a bound. */
@AutoService(Kernel.class)
@Command(name = "tsp", description = "Finds the shortest round trip through a set of cities, by branch and bound.")
public final class Tsp implements Kernel {
    private static final int DEFAULT_CITIES = 70;
    private static final int DEFAULT_SEED = 1;
    private static final int SQUARE_SIDE = 10_000;
    private static final int LOCAL_SEARCHES = 4;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description =
                    "A symmetric TSPLIB file of up to " + Instance.MAX_CITIES + " cities (default: random cities).")
    private @Nullable Path file;

    @Option(
            names = "--cities",
            paramLabel = "N",
            description = "Random cities, without a FILE (default: " + DEFAULT_CITIES + ").")
    private @Nullable Integer cities;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Seed of the random cities (default: " + DEFAULT_SEED + ").")
    private @Nullable Integer seed;

    private @Nullable Instance prepared;

    @Override
    public Suite suite() {
        return Suite.TREADMARKS;
    }

    @Override
    public void prepare() {
        if (file == null) {
            prepared = randomCities(
                    Objects.requireNonNullElse(cities, DEFAULT_CITIES), Objects.requireNonNullElse(seed, DEFAULT_SEED));
        } else if (cities != null || seed != null) {
            throw new BadInputException("--cities and --seed make a random instance, so they cannot go with " + file);
        } else {
            prepared = TsplibReader.read(file);
        }
    }

    @Override
    public Verification run(KernelContext context) {
        Instance instance = Objects.requireNonNull(prepared, "prepare() comes first");
        // Bounds from different weights would prune the optimum.
        SameInput.require(context.dsm(), instance.name(), instance.fingerprint());
        context.timed(worker -> {
            Searcher searcher = new Searcher(instance, context.dsm(), context.consistency(), worker, context);
            searcher.findStartingTour(LOCAL_SEARCHES);
            searcher.search();
        });
        int workers = context.dsm().size() * context.threads();
        return () -> {
            Totals totals = new SharedQueue(context.dsm(), context.consistency(), instance.cities(), workers).totals();
            Outcome sound = verify(instance, totals);
            boolean verified = sound.verified() && runPlain(context.untimed()).longValue() == totals.length();
            return new Outcome(verified, sound.result(), sound.details());
        };
    }

    @Override
    public Number runPlain(PlainContext context) {
        Instance instance = Objects.requireNonNull(prepared, "prepare() comes first");
        Incumbent incumbent = new Incumbent(instance);
        Supplier<String> status = incumbent::status;
        Runnable heartbeat = () -> context.progress(status);
        context.timed(() -> {
            Searcher.findTours(instance, new Range(0, LOCAL_SEARCHES), incumbent, heartbeat);
            Brancher brancher = new Brancher(instance, incumbent, 0, heartbeat);
            Deque<Subproblem> stack = new ArrayDeque<>(List.of(new Subproblem(instance.cities(), Searcher.ROOT_TOKEN)));
            while (!stack.isEmpty()) {
                for (Subproblem half : brancher.expand(stack.removeLast())) {
                    if (!incumbent.prunes(half)) stack.addLast(half);
                }
            }
        });
        return incumbent.length();
    }

    /** Uses {@link Random}, whose sequence is the same on every JDK. */
    private static Instance randomCities(int count, int seed) {
        Inputs.requireRange("--cities", count, 1, Instance.MAX_CITIES);
        Random random = new Random(seed);
        double[][] points = new double[count][];
        Arrays.setAll(points, city -> new double[] {random.nextInt(SQUARE_SIDE), random.nextInt(SQUARE_SIDE)});
        return new Instance(
                "random" + count + "-" + seed, count, (a, b) -> (long) Distance.EUC_2D.between(points[a], points[b]));
    }

    static Outcome verify(Instance instance, Totals totals) {
        int[] tour = totals.tour().stream().mapToInt(Integer::intValue).toArray();
        boolean verified = instance.isTour(tour)
                && instance.length(tour) == totals.length()
                && totals.closedTokens() == Searcher.ROOT_TOKEN
                && (instance.cities() > DynamicProgram.MAX_CITIES
                        || DynamicProgram.shortestLength(instance) == totals.length());
        return new Outcome(verified, totals.length())
                .with("instance", instance.name())
                .with("cities", instance.cities())
                .with("tour", asNumberedInFile(tour))
                .with("subproblems", totals.expanded());
    }

    /** Starts at city 1 and heads for its lower neighbour, so that one round trip is always written one way. */
    private static List<Integer> asNumberedInFile(int[] tour) {
        List<Integer> numbers = new ArrayList<>();
        for (int city : tour) numbers.add(city + 1);
        Collections.rotate(numbers, -numbers.indexOf(1));
        List<Integer> rest = numbers.subList(1, numbers.size());
        if (!rest.isEmpty() && rest.get(0) > rest.get(rest.size() - 1)) Collections.reverse(rest);
        return numbers;
    }
}
