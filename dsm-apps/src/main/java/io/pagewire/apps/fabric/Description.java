package io.pagewire.apps.fabric;

import io.pagewire.apps.chart.Svg;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.engine.Design;
import io.pagewire.net.fabric.engine.Framing;
import io.pagewire.net.fabric.engine.Hardware;
import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.ProfileException;
import io.pagewire.net.fabric.profile.Settings;
import io.pagewire.net.fabric.topology.Bisection;
import io.pagewire.net.fabric.topology.Metrics;
import io.pagewire.net.fabric.topology.Topology;
import java.util.Locale;

/** The static figures of a profile at one size. */
public final class Description {
    private final Profile profile;
    private final Design design;
    private final StringBuilder text = new StringBuilder();

    public Description(Profile profile, int nodes) {
        this.profile = profile;
        design = profile.design(nodes);
        describeTopology();
        describeHardware();
        row("deadlock", "%s", verdict(design));
        if (profile.settings().flag(Key.REPLY_CHANNELS)) row("with replies", "%s", verdictWithReplies(nodes));
    }

    private static String verdict(Design design) {
        return design.deadlock().map(cause -> "possible: " + cause).orElse("free");
    }

    private String verdictWithReplies(int nodes) {
        try {
            return "half of the virtual channels are theirs; deadlock "
                    + verdict(profile.withReplies().design(nodes));
        } catch (ProfileException e) {
            return "refused: " + e.getMessage();
        }
    }

    private void describeTopology() {
        Topology topology = design.topology();
        Metrics metrics = Metrics.of(topology);
        String about = profile.settings().text(Key.DESCRIPTION);
        row("profile", "%s", about.isEmpty() ? profile.name() : profile.name() + " (" + about + ")");
        row("topology", "%s", topology.shape().description());
        boolean isScaled =
                topology.nodes() > profile.machineNodes() && !profile.name().equals(Profile.TEXTBOOK);
        row("nodes", "%d%s", topology.nodes(), isScaled ? " (scaled up from " + profile.machineNodes() + ")" : "");
        row("routers", "%d", topology.routers());
        row("links", "%d between routers", metrics.links());
        row("degree", "%d", metrics.degree());
        row("diameter", "%s, through %s", count(metrics.diameter(), "hop"), count(metrics.diameter() + 1, "router"));
        row("mean distance", "%.2f hops", metrics.meanDistance());
        describeBisection(topology);
    }

    private void describeBisection(Topology topology) {
        Settings settings = profile.settings();
        Bisection bisection = Bisection.of(topology);
        double link = settings.number(Key.LINK_BANDWIDTH);
        double width = settings.has(Key.ROUTER_BANDWIDTH)
                ? Bisection.width(topology, settings.number(Key.ROUTER_BANDWIDTH) / link)
                : bisection.links();
        row(
                "bisection",
                "%s, %,.1f MB/s%s%s",
                count(bisection.links(), "link"),
                width * link / 1e6,
                width < bisection.links() ? ", limited by router-bandwidth" : "",
                bisection.isProven() ? "" : " (the smallest cut found)");
    }

    private void describeHardware() {
        Settings settings = profile.settings();
        Hardware hardware = design.hardware();
        Framing framing = hardware.framing();
        row("routing", "%s", Key.spelling(design.routes().kind()));
        row("switching", "%s%s", Key.spelling(hardware.switching()), hardware.multicasts() ? ", with multicast" : "");
        row(
                "buffers",
                "%s of %s, %s",
                count(hardware.vcs(), "virtual channel"),
                count(hardware.flitsPerVc(), "flit"),
                Key.spelling(hardware.reuse()));
        row(
                "packets",
                "%d + %d bytes, in flits of %d, at %s",
                framing.packetBytes(),
                framing.headerBytes(),
                framing.flitBytes(),
                settings.text(Key.LINK_BANDWIDTH));
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
    private void row(String name, String format, Object... values) {
        text.append(String.format("%-15s%s%n", name, String.format(Locale.ROOT, format, values)));
    }

    public String text() {
        return text.toString();
    }

    public Svg picture() {
        Topology topology = design.topology();
        String title = topology.shape().description() + ", " + topology.nodes() + " nodes";
        return TopologyPicture.draw(
                topology,
                profile.name().equals(Profile.TEXTBOOK) ? title : profile.name() + ": " + title,
                design.dependencyCycle());
    }
}
