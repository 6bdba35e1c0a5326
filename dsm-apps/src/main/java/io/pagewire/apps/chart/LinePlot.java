package io.pagewire.apps.chart;

import io.pagewire.apps.chart.Svg.Anchor;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Curves over two axes, with a legend below. */
public final class LinePlot {
    /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000");

    private static final String GREY = "#888888";
    private static final int WIDTH = 720;
    private static final int LEFT = 84;
    private static final int RIGHT = WIDTH - 30;
    private static final int TOP = 48;
    private static final int BOTTOM = 400;
    private static final int LEGEND_TOP = BOTTOM + 70;
    private static final int LEGEND_ROW = 20;

    private record Point(double x, double y) {}

    private record Series(String name, List<Point> points, boolean isReference) {}

    private final String title;
    private final String xLabel;
    private final String yLabel;
    private final List<Series> series = new ArrayList<>();
    private boolean logX;
    private boolean logY;

    public LinePlot(String title, String xLabel, String yLabel) {
        this.title = title;
        this.xLabel = xLabel;
        this.yLabel = yLabel;
    }

    /** Adds a curve with a dot at each point. Points that the axes cannot show, such as NaN, are left out. */
    public LinePlot add(String name, double[] x, double[] y) {
        return add(name, x, y, false);
    }

    /** Adds a grey dashed line to compare with, such as the ideal speedup. */
    public LinePlot addReference(String name, double[] x, double[] y) {
        return add(name, x, y, true);
    }

    private LinePlot add(String name, double[] x, double[] y, boolean isReference) {
        if (x.length != y.length) throw new IllegalArgumentException(x.length + " x values, but " + y.length + " y");
        List<Point> points = IntStream.range(0, x.length)
                .mapToObj(i -> new Point(x[i], y[i]))
                .sorted(Comparator.comparingDouble(Point::x))
                .toList();
        series.add(new Series(name, points, isReference));
        return this;
    }

    /** Marks the chosen axes in powers of two. The others are linear, from zero. */
    public LinePlot logarithmic(boolean x, boolean y) {
        logX = x;
        logY = y;
        return this;
    }

    public Svg draw() {
        int longestName = series.stream().mapToInt(each -> each.name().length()).reduce(1, Math::max);
        int columns = Math.max(1, Math.min(4, (RIGHT - LEFT) / (50 + 7 * longestName)));
        Svg svg = new Svg(WIDTH, LEGEND_TOP + LEGEND_ROW * ((series.size() + columns - 1) / columns), title);
        Axis x = axis(Point::x, logX);
        Axis y = axis(Point::y, logY);
        drawFrame(svg, x, y);
        int curves = 0;
        for (int i = 0; i < series.size(); i++) {
            Series each = series.get(i);
            String colour = each.isReference() ? GREY : COLOURS.get(curves % COLOURS.size());
            String dashes = each.isReference() ? "6 4" : curves++ < COLOURS.size() ? "none" : "2 3";
            List<Point> places = each.points().stream()
                    .filter(this::canShow)
                    .map(point -> new Point(across(x, point.x()), up(y, point.y())))
                    .toList();
            drawLine(svg, places, colour, dashes);
            if (!each.isReference()) {
                places.forEach(at -> svg.add("circle", "cx", at.x(), "cy", at.y(), "r", 3, "fill", colour));
            }
            int left = LEFT + i % columns * ((RIGHT - LEFT) / columns);
            int baseline = LEGEND_TOP + i / columns * LEGEND_ROW;
            drawLine(svg, List.of(new Point(left, baseline - 4), new Point(left + 26, baseline - 4)), colour, dashes);
            svg.text(left + 32, baseline, 12, Anchor.START, each.name());
        }
        return svg;
    }

    private boolean canShow(Point point) {
        return Double.isFinite(point.x() + point.y()) && (!logX || point.x() > 0) && (!logY || point.y() > 0);
    }

    private Axis axis(ToDoubleFunction<Point> coordinate, boolean isLogarithmic) {
        double[] values = series.stream()
                .flatMap(each -> each.points().stream())
                .filter(this::canShow)
                .mapToDouble(coordinate)
                .toArray();
        return isLogarithmic ? Axis.logarithmic(values) : Axis.linear(values);
    }

    private void drawFrame(Svg svg, Axis x, Axis y) {
        for (BigDecimal mark : x.marks()) {
            double at = across(x, mark.doubleValue());
            svg.line(at, TOP, at, BOTTOM, "#e4e4e4", 1);
            svg.text(at, BOTTOM + 18, 12, Anchor.MIDDLE, Axis.label(mark));
        }
        for (BigDecimal mark : y.marks()) {
            double at = up(y, mark.doubleValue());
            svg.line(LEFT, at, RIGHT, at, "#e4e4e4", 1);
            svg.text(LEFT - 8, at + 4, 12, Anchor.END, Axis.label(mark));
        }
        svg.line(LEFT, TOP, LEFT, BOTTOM, GREY, 1);
        svg.line(LEFT, BOTTOM, RIGHT, BOTTOM, GREY, 1);
        svg.heading(WIDTH / 2.0, 28, 16, WIDTH - 20, title);
        svg.text((LEFT + RIGHT) / 2.0, BOTTOM + 42, 13, Anchor.MIDDLE, xLabel);
        svg.text(-(TOP + BOTTOM) / 2.0, 20, 13, Anchor.MIDDLE, yLabel, "transform", "rotate(-90)");
    }

    private static void drawLine(Svg svg, List<Point> places, String colour, String dashes) {
        String points = places.stream().map(at -> Svg.point(at.x(), at.y())).collect(Collectors.joining(" "));
        svg.add(
                "polyline",
                "points",
                points,
                "fill",
                "none",
                "stroke",
                colour,
                "stroke-width",
                2,
                "stroke-dasharray",
                dashes);
    }

    private static double across(Axis axis, double value) {
        return LEFT + axis.share(value) * (RIGHT - LEFT);
    }

    private static double up(Axis axis, double value) {
        return BOTTOM - axis.share(value) * (BOTTOM - TOP);
    }
}
