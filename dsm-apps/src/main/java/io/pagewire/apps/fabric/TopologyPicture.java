package io.pagewire.apps.fabric;

import io.pagewire.apps.chart.Svg;
import io.pagewire.apps.chart.Svg.Anchor;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.net.fabric.routing.ChannelDependencies.Channel;
import io.pagewire.net.fabric.topology.Butterfly;
import io.pagewire.net.fabric.topology.FatTree;
import io.pagewire.net.fabric.topology.Grid;
import io.pagewire.net.fabric.topology.Hub;
import io.pagewire.net.fabric.topology.Shape;
import io.pagewire.net.fabric.topology.Shape.Point;
import io.pagewire.net.fabric.topology.Topology;
import io.pagewire.net.fabric.topology.Topology.Cable;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws routers as squares, nodes as dots, one-way links with arrows, and a cycle that can deadlock in red. */
public final class TopologyPicture {
    private static final int MAX_LINKS = 50_000;
    private static final int WIDTH = 900;
    private static final int MARGIN = 80;
    private static final int TOP = 40;
    private static final double LARGEST_ROUTER = 26;
    private static final double SMALLEST_LABELLED = 13;
    private static final String LINK = "#8a96a3";
    private static final String NODE = "#0072b2";
    private static final String CYCLE = "#d62728";

    private final Topology topology;
    private final Shape shape;
    private final Point[] places;
    private final int height;
    /** The side of a router's square, which sets the size of everything else. */
    private final double size;

    private final Svg svg;

    private TopologyPicture(Topology topology, String title) {
        this.topology = topology;
        shape = topology.shape();
        Point[] raw =
                IntStream.range(0, topology.routers()).mapToObj(shape::place).toArray(Point[]::new);
        DoubleSummaryStatistics x = Arrays.stream(raw).mapToDouble(Point::x).summaryStatistics();
        DoubleSummaryStatistics y = Arrays.stream(raw).mapToDouble(Point::y).summaryStatistics();
        double extent = Math.max(x.getMax() - x.getMin(), y.getMax() - y.getMin());
        double scale = extent == 0 ? 0 : (WIDTH - 2 * MARGIN) / extent;
        double middle = (x.getMin() + x.getMax()) / 2;
        places = Arrays.stream(raw)
                .map(at -> new Point(
                        WIDTH / 2.0 + (at.x() - middle) * scale, TOP + MARGIN + (at.y() - y.getMin()) * scale))
                .toArray(Point[]::new);
        height = TOP + 2 * MARGIN + 30 + (int) ((y.getMax() - y.getMin()) * scale);
        size = Math.max(1.5, Math.min(LARGEST_ROUTER, 0.55 * closestPair()));
        svg = new Svg(WIDTH, height, title);
        svg.heading(WIDTH / 2.0, 30, 18, WIDTH - 20, title);
    }

    public static Svg draw(Topology topology, String title, List<Channel> cycle) {
        List<Cable> cables = topology.cables();
        if (cables.size() > MAX_LINKS) {
            throw new BadInputException("a picture shows at most " + MAX_LINKS + " links, not " + cables.size());
        }
        TopologyPicture picture = new TopologyPicture(topology, title);
        cables.forEach(cable -> picture.drawLink(cable.from(), cable.to(), !cable.isTwoWay(), LINK, 1));
        cycle.forEach(channel -> picture.drawLink(channel.from(), channel.to(), true, CYCLE, 2));
        picture.drawNodes();
        for (int router = 0; router < topology.routers(); router++) picture.drawRouter(router);
        String legend = "Dots are nodes, boxes are routers, and a line without an arrow runs both ways."
                + (cycle.isEmpty() ? "" : " The red cycle can deadlock.");
        picture.svg.text(WIDTH / 2.0, picture.height - 14, 12, Anchor.MIDDLE, legend);
        return picture.svg;
    }

    private double closestPair() {
        Point[] sorted = places.clone();
        Arrays.sort(sorted, (a, b) -> Double.compare(a.x(), b.x()));
        double closest = WIDTH;
        for (int i = 0; i < sorted.length; i++) {
            for (int j = i + 1; j < sorted.length && sorted[j].x() - sorted[i].x() < closest; j++) {
                closest = Math.min(closest, Math.hypot(sorted[j].x() - sorted[i].x(), sorted[j].y() - sorted[i].y()));
            }
        }
        return closest;
    }

    private void drawLink(int from, int to, boolean hasArrow, String colour, double weight) {
        Point a = places[Math.min(from, to)];
        Point b = places[Math.max(from, to)];
        double length = Math.hypot(b.x() - a.x(), b.y() - a.y());
        double dx = (b.x() - a.x()) / length;
        double dy = (b.y() - a.y()) / length;
        // A wrap-around link would hide behind the routers that it passes.
        double bow = wrapsAround(from, to) ? 2.6 * size : 0;
        double x = (a.x() + b.x()) / 2;
        double y = (a.y() + b.y()) / 2;
        String path = "M" + Svg.point(a.x(), a.y()) + " Q" + Svg.point(x + bow * dy, y - bow * dx) + " "
                + Svg.point(b.x(), b.y());
        svg.add("path", "d", path, "fill", "none", "stroke", colour, "stroke-width", weight * stroke());
        if (!hasArrow) return;
        double half = (from < to ? 1 : -1) * Math.min(length / 8, 2 + 2 * weight * stroke());
        x += bow / 2 * dy;
        y -= bow / 2 * dx;
        String head = Svg.point(x + half * dx, y + half * dy) + " "
                + Svg.point(x - half * (dx + 0.7 * dy), y - half * (dy - 0.7 * dx)) + " "
                + Svg.point(x - half * (dx - 0.7 * dy), y - half * (dy + 0.7 * dx));
        svg.add("polygon", "points", head, "fill", colour);
    }

    private boolean wrapsAround(int from, int to) {
        return shape instanceof Grid grid
                && grid.dimensions() > 1
                && IntStream.range(0, grid.dimensions())
                        .anyMatch(d -> Math.abs(grid.coordinate(from, d) - grid.coordinate(to, d)) > 1);
    }

    private double stroke() {
        return Math.max(0.3, size / 18);
    }

    private void drawNodes() {
        Map<Integer, List<Integer>> groups =
                IntStream.range(0, topology.nodes()).boxed().collect(Collectors.groupingBy(topology::entry));
        int most = groups.values().stream().mapToInt(List::size).reduce(1, Math::max);
        groups.forEach((router, nodes) -> {
            for (int i = 0; i < nodes.size(); i++) {
                double offset = i - (nodes.size() - 1) / 2.0;
                if (shape instanceof Hub || shape instanceof FatTree || shape instanceof Butterfly) {
                    double pitch = Math.min(60, (WIDTH - 2.0 * MARGIN) / most / groups.size());
                    drawInRow(router, offset * pitch, pitch, 1);
                    int exit = topology.exit(nodes.get(i));
                    if (shape instanceof Butterfly) drawInRow(exit, offset * pitch, pitch, -1);
                } else {
                    drawBeside(router, offset * Math.min(0.6, 2.4 / most), size * Math.min(0.2, 0.9 / most));
                }
            }
        });
    }

    /** A node in a row below its router, or above. */
    private void drawInRow(int router, double across, double pitch, int side) {
        Point at = places[router];
        Point node = new Point(at.x() + across, at.y() + side * 50);
        drawNode(shape instanceof Hub ? new Point(node.x(), at.y()) : at, node, Math.min(6, 0.4 * pitch));
    }

    /** A node beside its router: diagonally in a grid, and otherwise away from the middle. */
    private void drawBeside(int router, double turn, double radius) {
        Point at = places[router];
        boolean isLattice = shape instanceof Grid grid && !(grid.wraps() && grid.dimensions() == 1);
        double outwards = Math.atan2(at.y() - (height + TOP - 30) / 2.0, at.x() - WIDTH / 2.0);
        double angle = turn + (isLattice ? 0.75 * Math.PI : outwards);
        drawNode(at, new Point(at.x() + 1.1 * size * Math.cos(angle), at.y() + 1.1 * size * Math.sin(angle)), radius);
    }

    private void drawNode(Point router, Point node, double radius) {
        svg.line(router.x(), router.y(), node.x(), node.y(), NODE, Math.min(stroke(), radius / 2));
        svg.add("circle", "cx", node.x(), "cy", node.y(), "r", radius, "fill", NODE);
    }

    private void drawRouter(int router) {
        Point at = places[router];
        double width = shape instanceof Hub ? Math.min(60.0 * topology.nodes() + 40, WIDTH - 2 * MARGIN) : size;
        svg.add(
                "rect",
                "x",
                at.x() - width / 2,
                "y",
                at.y() - size / 2,
                "width",
                width,
                "height",
                size,
                "rx",
                size / 6,
                "fill",
                "#f2f4f6",
                "stroke",
                "#39434d",
                "stroke-width",
                stroke());
        if (size < SMALLEST_LABELLED) return;
        String label = shape instanceof Hub ? shape.description() : topology.name(router);
        svg.heading(at.x(), at.y() + 0.16 * size, 0.46 * size, Math.max(width - 3, 5.0 * label.length() - 6), label);
    }
}
