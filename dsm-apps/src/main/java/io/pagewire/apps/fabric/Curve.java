package io.pagewire.apps.fabric;

import io.pagewire.apps.chart.LinePlot;
import io.pagewire.apps.chart.Svg;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.table.Table;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.engine.Design;
import io.pagewire.net.fabric.engine.Timing;
import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.Settings;
import io.pagewire.net.fabric.traffic.LoadPoint;
import io.pagewire.net.fabric.traffic.Pattern;
import io.pagewire.net.fabric.traffic.Sweep;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Latency against load for one network and pattern. */
public final class Curve {
    private static final double[] SHARES_OF_SATURATION = {0.02, 0.25, 0.5, 0.7, 0.85, 0.95, 1};
    private static final double KEEPING_UP = 0.97;
    private static final MathContext LOAD_DIGITS = new MathContext(3);

    private final Sweep sweep;
    private final String title;
    private final String figure;
    private final String unit;
    private final List<LoadPoint> points;
    private final List<String> notes = new ArrayList<>();

    /** Measures the loads, or with none, some up to saturation. */
    public Curve(Profile profile, int nodes, Pattern pattern, long seed, List<Double> loads) {
        loads.forEach(Sweep::requireLoad);
        sweep = new Sweep(profile, nodes, pattern, seed);
        Design design = sweep.design();
        boolean isTextbook = profile.name().equals(Profile.TEXTBOOK);
        unit = isTextbook && design.hardware().flitTime() == Timing.PS_PER_NS ? "cycles" : "ns";
        title = (isTextbook ? "" : profile.name() + ": ")
                + design.topology().shape().description() + ", " + nodes + " nodes, "
                + Key.spelling(design.routes().kind()) + " routing, " + Key.spelling(pattern) + " traffic"
                + (profile.hasReplies() ? " with replies" : "");
        figure = profile.hasReplies() ? "round trip" : "latency";
        notes.add(String.format(
                Locale.ROOT, "Modelled %s, in %s; %.2f with no load.", figure, unit, sweep.zeroLoadLatencyNs()));
        points = (loads.isEmpty() ? loadsToSaturation() : loads)
                .stream().map(sweep::at).toList();
        points.forEach(this::noteOverload);
    }

    private void noteOverload(LoadPoint point) {
        String load = "Load " + plain(point.offered());
        if (!point.drained() || point.accepted() < KEEPING_UP * point.offered()) {
            notes.add(load + " overloads the network: latency grows as long as it lasts.");
        } else if (point.backloggedNodes() > 0) {
            notes.add(load + " overloads the flows from " + point.backloggedNodes()
                    + " of the nodes: latency grows as long as it lasts.");
        } else if (sweep.isSaturated(point)) {
            notes.add(load + " is beyond saturation: latency is more than three times that with no load.");
        }
    }

    /** The settings with packets of so many whole flits. */
    public static Settings withPacketFlits(Settings settings, int flits) {
        int flit = settings.whole(Key.FLIT_BYTES);
        int header = settings.whole(Key.HEADER_BYTES);
        int most = Math.min(Sweep.MAX_PACKET_FLITS, (Settings.PACKET_LIMIT + header) / flit);
        Inputs.requireRange("--packet-flits", flits, header / flit + 1, most);
        String bytes = String.valueOf(flits * flit - header);
        return settings.with(Map.of(Key.PACKET_BYTES.toString(), bytes, Key.MIN_PACKET_BYTES.toString(), "0"));
    }

    private List<Double> loadsToSaturation() {
        double saturation = sweep.saturationLoad();
        notes.add("Saturation, at three times that, is at load " + plain(rounded(saturation)) + ".");
        return DoubleStream.of(SHARES_OF_SATURATION)
                .map(share -> rounded(Math.max(Sweep.MIN_LOAD, share * saturation)))
                .distinct()
                .boxed()
                .toList();
    }

    private static double rounded(double load) {
        return BigDecimal.valueOf(load).round(LOAD_DIGITS).doubleValue();
    }

    private static BigDecimal plain(double load) {
        return BigDecimal.valueOf(load).stripTrailingZeros();
    }

    public String title() {
        return title;
    }

    public List<String> notes() {
        return notes;
    }

    public Table table() {
        Table table = new Table("offered_load", "accepted_load", "mean_latency");
        int decimals = points.stream()
                .mapToInt(point -> plain(point.offered()).scale())
                .reduce(1, Math::max);
        for (LoadPoint point : points) {
            table.add(
                    Table.rounded(point.offered(), decimals),
                    Table.rounded(point.accepted(), Math.max(4, decimals)),
                    Table.rounded(point.meanLatencyNs(), 2));
        }
        return table;
    }

    public Svg plot() {
        double[] loads = points.stream().mapToDouble(LoadPoint::offered).toArray();
        double[] latencies =
                points.stream().mapToDouble(LoadPoint::meanLatencyNs).toArray();
        double least = sweep.zeroLoadLatencyNs();
        String quantity = "modelled " + figure + " (" + unit + ")";
        return new LinePlot(title, "offered load (flits per node per cycle)", quantity)
                .logarithmic(false, DoubleStream.of(latencies).anyMatch(latency -> latency > 10 * least))
                .add("mean latency", loads, latencies)
                .addReference(
                        "with no load",
                        new double[] {0, DoubleStream.of(loads).reduce(0, Math::max)},
                        new double[] {least, least})
                .draw();
    }
}
