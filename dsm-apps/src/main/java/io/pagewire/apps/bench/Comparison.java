package io.pagewire.apps.bench;

import io.pagewire.Consistency;
import io.pagewire.apps.chart.LinePlot;
import io.pagewire.apps.chart.Svg;
import io.pagewire.apps.kernel.Cost;
import io.pagewire.apps.simulate.Model;
import io.pagewire.apps.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of a benchmark: each kernel in plain Java, and on each cluster. */
public final class Comparison {
    private static final int MOST_NODES_ON_LINEAR_AXES = 16;

    /** The speedup of one row. Rows with the same name make a curve. */
    private record Point(String curve, int nodes, double speedup) {}

    private final Predicate<Setup> isOversubscribed;
    private final @Nullable Model model;
    private final List<Point> points = new ArrayList<>();
    private final List<String> wrong = new ArrayList<>();
    private final Table table;
    private final List<String> columns = new ArrayList<>(List.of(
            "kernel",
            "arguments",
            "nodes",
            "threads",
            "consistency",
            "seconds",
            "spread",
            "plainSeconds",
            "speedup",
            "messages",
            "bytes",
            "remoteFaults",
            "verified",
            "oversubscribed"));

    /** Starts a comparison of clusters whose threads share this many cores. */
    public Comparison(int cores) {
        isOversubscribed = setup -> setup.nodes() * setup.threads() > cores;
        model = null;
        table = new Table(columns.toArray(String[]::new));
    }

    /** Starts a comparison of modelled clusters. Each row says so, since it may be copied alone. */
    public Comparison(Model model) {
        isOversubscribed = setup -> setup.threads() > model.profile().processorsPerNode();
        this.model = model;
        columns.add("modelledOn");
        table = new Table(columns.toArray(String[]::new));
    }

    /** Tells whether a cluster has more threads than there are cores, so that its speedup says little. */
    public boolean isOversubscribed(Setup setup) {
        return isOversubscribed.test(setup);
    }

    /** Adds a row. */
    public void add(String kernel, List<String> arguments, Setup setup, Measurement run, Measurement plain) {
        Cost cost = run.median();
        boolean isRight = run.isRightBeside(plain);
        if (!isRight) wrong.add(kernel + " on " + setup);
        double speedup = (double) plain.median().elapsedNs() / cost.elapsedNs();
        points.add(new Point(curveOf(kernel, arguments, setup), setup.nodes(), isRight ? speedup : Double.NaN));
        List<@Nullable Object> cells = new ArrayList<>(Arrays.asList(
                kernel,
                String.join(" ", arguments),
                setup.nodes(),
                setup.threads(),
                setup.consistencyName(),
                Table.rounded(cost.seconds(), 6),
                Table.rounded(run.spread(), 2),
                Table.rounded(plain.median().seconds(), 6),
                Table.rounded(speedup, 2),
                cost.messages(),
                cost.bytes(),
                cost.remoteFaults(),
                isRight,
                isOversubscribed(setup)));
        if (model != null) cells.add(model.profile().label());
        table.add(cells.toArray());
    }

    private static String curveOf(String kernel, List<String> arguments, Setup setup) {
        return (kernel + " " + String.join(" ", arguments)).strip()
                + (setup.threads() == 1 ? "" : ", " + setup.threads() + " threads")
                + (setup.consistency() == Consistency.LAZY_RELEASE ? "" : ", " + setup.consistencyName());
    }

    /** Draws speedup against nodes. Wrong answers get no point. */
    public Svg plot() {
        int mostNodes = points.stream().mapToInt(Point::nodes).max().orElse(1);
        boolean isLogarithmic = mostNodes > MOST_NODES_ON_LINEAR_AXES;
        String title = model == null ? "Measured on this machine" : "Speedup, " + model.describe(mostNodes);
        LinePlot plot =
                new LinePlot(title, "nodes", "speedup over plain Java").logarithmic(isLogarithmic, isLogarithmic);
        points.stream()
                .collect(Collectors.groupingBy(Point::curve, LinkedHashMap::new, Collectors.toList()))
                .forEach((curve, along) -> plot.add(
                        curve,
                        along.stream().mapToDouble(Point::nodes).toArray(),
                        along.stream().mapToDouble(Point::speedup).toArray()));
        double[] ends = {1, mostNodes};
        return plot.addReference("as many as nodes", ends, ends).draw();
    }

    /** Returns the rows so far. */
    public Table table() {
        return table;
    }

    /** Names the runs that failed verification, or whose answer differed from plain Java's. */
    public List<String> wrongRuns() {
        return List.copyOf(wrong);
    }
}
