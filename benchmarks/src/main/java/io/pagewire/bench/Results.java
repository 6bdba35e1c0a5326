package io.pagewire.bench;

import io.pagewire.bench.figures.Figure;
import io.pagewire.bench.figures.Spread;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Each case's cost in each round, and the table that sums them up. */
final class Results {
    private final Map<Case, List<Double>> costs = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    Results(List<Case> cases) {
        for (Case each : cases) costs.put(each, new ArrayList<>());
    }

    void add(Case measured, Forks.Measurement measurement) {
        costsOf(measured).add(measurement.cost());
        for (String note : measurement.notes()) notes.add(measured.name() + ": " + note);
    }

    String table() {
        int nameWidth =
                costs.keySet().stream().mapToInt(each -> each.name().length()).reduce(4, Math::max);
        String layout = "%-" + nameWidth + "s %9s %-11s %-17s %6s %-13s %s";
        List<String> lines = new ArrayList<>();
        lines.add(layout.formatted("case", "median", "", "range", "ratio", "range", "against"));
        for (Case each : costs.keySet()) lines.add(row(layout, each).stripTrailing());
        if (!notes.isEmpty()) lines.add("");
        lines.addAll(notes);
        return String.join("\n", lines);
    }

    private String row(String layout, Case shown) {
        Figure figure = shown.figure();
        Spread values =
                Spread.of(costsOf(shown).stream().mapToDouble(figure::inUnit).toArray());
        Case baseline = shown.baseline();
        String ratio = "";
        String ratioRange = "";
        if (baseline != null && costs.containsKey(baseline)) {
            Spread ratios = ratios(costsOf(shown), costsOf(baseline));
            ratio = number(ratios.median());
            ratioRange = range(ratios);
        }
        return layout.formatted(
                shown.name(),
                number(values.median()),
                figure.unit(),
                range(values),
                ratio,
                ratioRange,
                baseline == null || ratio.isEmpty() ? "" : baseline.name());
    }

    /** Divides round by round, so that a slow spell of the machine falls on both sides of a ratio. */
    private static Spread ratios(List<Double> costs, List<Double> baseline) {
        return Spread.of(IntStream.range(0, costs.size())
                .mapToDouble(round -> costs.get(round) / baseline.get(round))
                .toArray());
    }

    private List<Double> costsOf(Case measured) {
        return Objects.requireNonNull(costs.get(measured), measured.name());
    }

    private static String range(Spread spread) {
        return number(spread.min()) + " - " + number(spread.max());
    }

    /** Only a true zero prints as 0, which matters for allocation. */
    static String number(double value) {
        if (value == 0) return "0";
        return String.format(Locale.ROOT, value >= 100 ? "%.0f" : "%.3g", value);
    }
}
