package io.pagewire.bench.peers;

import static io.pagewire.bench.figures.TableFiles.cell;

import io.pagewire.apps.chart.Svg;
import io.pagewire.apps.chart.Svg.Anchor;
import io.pagewire.apps.table.Table;
import io.pagewire.bench.figures.Figure;
import io.pagewire.bench.figures.Spread;
import io.pagewire.bench.launch.Contender;
import io.pagewire.bench.ranks.Task;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The scores of some tasks, as a table and as a chart. */
final class Comparison {
    private static final Spread UNKNOWN = new Spread(Double.NaN, Double.NaN, Double.NaN);
    private static final Target NO_TARGET = new Target("", Set.of(), Double.NaN, Double.NaN, false);

    private static final int WIDTH = 720;
    private static final int BARS_LEFT = 110;
    private static final int BARS_WIDTH = 400;
    private static final int TOP = 56;
    private static final int ROW = 18;

    private record Row(
            String figure,
            Figure unit,
            Contender system,
            Spread values,
            Spread ratios,
            @Nullable String note) {}

    private final Scores scores;
    private final List<Target> targets;
    private final List<Row> rows = new ArrayList<>();

    Comparison(Scores scores, List<Task> tasks, List<Target> targets) {
        this.scores = scores;
        this.targets = targets;
        for (Task task : tasks) {
            for (Map.Entry<String, Figure> figure : task.figures()) {
                for (Contender system : Contender.values()) addRow(task, figure.getKey(), figure.getValue(), system);
            }
        }
    }

    private void addRow(Task task, String figure, Figure unit, Contender system) {
        Optional<Spread> values = scores.values(figure, system, unit);
        String note = scores.noteOn(figure, system);
        if (values.isEmpty() && note == null) return;
        Optional<Spread> ratios =
                system == Contender.PAGEWIRE ? Optional.empty() : scores.ratios(figure, figure, system);
        if (task == Task.BULK_LOSS && note == null) {
            ratios = scores.ratios(figure, Task.BULK_FRAMES.toString(), system);
            if (ratios.isPresent()) note = "the ratio is to " + Task.BULK_FRAMES;
        }
        rows.add(new Row(figure, unit, system, values.orElse(UNKNOWN), ratios.orElse(UNKNOWN), note));
    }

    Table table() {
        Table table = new Table(
                "workload",
                "system",
                "median",
                "min",
                "max",
                "unit",
                "ratio",
                "ratio_min",
                "ratio_max",
                "must",
                "must_is",
                "goal",
                "goal_is",
                "note");
        for (Row row : rows) {
            Target target = targets.stream()
                    .filter(each -> each.figure().equals(row.figure()))
                    .filter(each -> scores.best(row.figure(), each.against()).equals(Optional.of(row.system())))
                    .findFirst()
                    .orElse(NO_TARGET);
            Spread values = row.values();
            Spread ratios = row.ratios();
            table.add(
                    row.figure(),
                    row.system().toString(),
                    cell(values.median()),
                    cell(values.min()),
                    cell(values.max()),
                    row.unit().unit(),
                    cell(ratios.median()),
                    cell(ratios.min()),
                    cell(ratios.max()),
                    cell(target.must()),
                    target.verdict(target.must(), values.median(), ratios.median()),
                    cell(target.goal()),
                    target.verdict(target.goal(), values.median(), ratios.median()),
                    row.note() == null && target.isLimit() ? "must stay under" : row.note());
        }
        return table;
    }

    /** Draws a panel for each figure, on a scale of its own: a bar for each median, and a line over its range. */
    Svg chart(String setting) {
        Map<String, List<Row>> panels = rows.stream()
                .filter(row -> Double.isFinite(row.values().median()))
                .collect(Collectors.groupingBy(Row::figure, LinkedHashMap::new, Collectors.toList()));
        int lines = panels.values().stream().mapToInt(panel -> panel.size() + 2).sum();
        String title = "Pagewire and its peers";
        Svg svg = new Svg(WIDTH, TOP + ROW * (lines + 1), title);
        svg.heading(WIDTH / 2.0, 26, 16, WIDTH - 20, title);
        svg.heading(WIDTH / 2.0, 44, 11, WIDTH - 20, setting);
        int y = TOP;
        for (List<Row> panel : panels.values()) {
            Row first = panel.get(0);
            String better = first.unit() == Figure.MEGABYTES_PER_SECOND ? "longer" : "shorter";
            y += 2 * ROW;
            String heading = "%s (%s, %s is better)"
                    .formatted(first.figure(), first.unit().unit(), better);
            svg.text(BARS_LEFT, y - 2, 13, Anchor.START, heading, "font-weight", "bold");
            double most = panel.stream().mapToDouble(row -> row.values().max()).reduce(Double.MIN_NORMAL, Math::max);
            for (Row row : panel) {
                y += ROW;
                drawBar(svg, row, y, most);
            }
        }
        return svg;
    }

    private static void drawBar(Svg svg, Row row, int baseline, double most) {
        Spread values = row.values();
        DoubleUnaryOperator across = value -> BARS_LEFT + BARS_WIDTH * (value / most);
        double middle = baseline - 4;
        boolean isOurs = row.system() == Contender.PAGEWIRE;
        svg.text(BARS_LEFT - 8, baseline, 12, Anchor.END, row.system().toString());
        svg.line(
                BARS_LEFT,
                middle,
                across.applyAsDouble(values.median()),
                middle,
                isOurs ? "#0072b2" : "#bbbbbb",
                ROW - 5);
        svg.line(across.applyAsDouble(values.min()), middle, across.applyAsDouble(values.max()), middle, "#222222", 1);
        BigDecimal ratio = cell(row.ratios().median());
        String label = cell(values.median()) + (ratio == null || isOurs ? "" : " (Pagewire: " + ratio + "× as fast)");
        svg.text(across.applyAsDouble(values.max()) + 6, baseline, 11, Anchor.START, label);
    }
}
