package io.pagewire.bench.peers;

import io.pagewire.bench.figures.Figure;
import io.pagewire.bench.figures.Spread;
import io.pagewire.bench.launch.Contender;
import io.pagewire.bench.ranks.Task;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Each system's cost for each figure, round by round. */
final class Scores {
    private record Key(String figure, Contender system) {}

    private final int rounds;
    private final Map<Key, double[]> costs = new HashMap<>();
    private final Map<Key, String> notes = new HashMap<>();

    Scores(int rounds) {
        this.rounds = rounds;
    }

    void add(String figure, Contender system, int round, double cost) {
        double[] known = costsOf(figure, system);
        known[round] = cost;
        costs.put(new Key(figure, system), known);
    }

    /** Says why a system lacks a task's figures, in some round or in all. */
    void excuse(Task task, Contender system, String why) {
        task.figures().forEach(figure -> notes.put(new Key(figure.getKey(), system), why));
    }

    @Nullable
    String noteOn(String figure, Contender system) {
        return notes.get(new Key(figure, system));
    }

    /** Returns the spread over the rounds, in a unit. */
    Optional<Spread> values(String figure, Contender system, Figure unit) {
        return spread(DoubleStream.of(costsOf(figure, system)).map(unit::inUnit));
    }

    /** Returns how many times as fast Pagewire is as another, divided round by round so that slow spells cancel. */
    Optional<Spread> ratios(String figure, String othersFigure, Contender other) {
        double[] ours = costsOf(figure, Contender.PAGEWIRE);
        double[] theirs = costsOf(othersFigure, other);
        return spread(IntStream.range(0, rounds).mapToDouble(round -> theirs[round] / ours[round]));
    }

    /** Returns the fastest of these systems, if all were measured. */
    Optional<Contender> best(String figure, Set<Contender> systems) {
        if (systems.stream()
                .anyMatch(system -> values(figure, system, Figure.NANOS).isEmpty())) return Optional.empty();
        return systems.stream()
                .sorted()
                .flatMap(system ->
                        values(figure, system, Figure.NANOS).stream().map(cost -> Map.entry(system, cost.median())))
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private double[] costsOf(String figure, Contender system) {
        double[] known = costs.get(new Key(figure, system));
        return known != null
                ? known
                : DoubleStream.generate(() -> Double.NaN).limit(rounds).toArray();
    }

    private static Optional<Spread> spread(DoubleStream samples) {
        double[] measured = samples.filter(Double::isFinite).toArray();
        return measured.length == 0 ? Optional.empty() : Optional.of(Spread.of(measured));
    }
}
