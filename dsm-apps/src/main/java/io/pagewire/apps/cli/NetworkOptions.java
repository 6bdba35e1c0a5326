package io.pagewire.apps.cli;

import io.pagewire.apps.fabric.Curve;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.profile.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that give a network of some size: a profile, with short forms for its commonest keys. */
final class NetworkOptions {
    private final Map<String, String> keys = new LinkedHashMap<>();

    @Parameters(
            arity = "0..1",
            paramLabel = "PROFILE",
            description = "The same as --fabric (default: " + Profile.TEXTBOOK + ").")
    private @Nullable String positional;

    @Mixin
    private FabricOptions fabric = new FabricOptions();

    @Option(
            names = {"-n", "--nodes"},
            paramLabel = "NODES",
            description = "The number of nodes (default: k^n, or else the machine's own).")
    private @Nullable Integer nodes;

    @Option(
            names = "--topology",
            paramLabel = "NAME",
            description = "bus, crossbar, line, ring, one-way-ring, chordal-ring, hierarchical-ring, barrel-shifter,"
                    + " complete, mesh, torus, hypercube, bristled-hypercube, hierarchical-hypercube, tree, fat-tree,"
                    + " butterfly or de-bruijn.")
    void topology(String value) {
        keys.put("topology", value);
    }

    @Option(names = "--graph", paramLabel = "FILE", description = "A topology from a file of links.")
    void graph(String value) {
        keys.put("topology", "graph");
        keys.put("graph", value);
    }

    @Option(names = "--k", paramLabel = "K", description = "The routers along a dimension, or a switch's ports down.")
    void k(String value) {
        keys.put("k", value);
    }

    @Option(names = "--n", paramLabel = "N", description = "The dimensions, levels or stages.")
    void n(String value) {
        keys.put("n", value);
    }

    @Option(
            names = "--routing",
            paramLabel = "NAME",
            description = "dimension-order, west-first, minimal-adaptive, unrestricted, up-down, valiant,"
                    + " destination-tag, random-up or table (default: the topology's usual one).")
    void routing(String value) {
        keys.put("routing", value);
    }

    @Option(
            names = "--switching",
            paramLabel = "NAME",
            description = "store-and-forward, cut-through, wormhole or circuit.")
    void switching(String value) {
        keys.put("switching", value);
    }

    @Option(names = "--vcs", paramLabel = "COUNT", description = "The virtual channels of a port.")
    void vcs(String value) {
        keys.put("vcs", value);
    }

    @Option(names = "--flits-per-vc", paramLabel = "FLITS", description = "The buffer of each virtual channel.")
    void flitsPerVc(String value) {
        keys.put("flits-per-vc", value);
    }

    @Option(
            names = "--vc-reuse",
            paramLabel = "WHEN",
            description = "When a virtual channel is free again: tail-sent or drained.")
    void vcReuse(String value) {
        keys.put("vc-reuse", value);
    }

    Profile profile() {
        return new Profile(settings());
    }

    /** The profile with packets of so many flits. */
    Profile profile(int packetFlits) {
        return new Profile(Curve.withPacketFlits(settings(), packetFlits));
    }

    private Settings settings() {
        if (positional != null && fabric.hasProfile()) throw new BadInputException("the profile is given twice");
        Map<String, String> overrides = new LinkedHashMap<>(fabric.overrides());
        overrides.putAll(keys);
        String name = fabric.hasProfile() ? fabric.nameOrPath() : positional;
        return Settings.load(Objects.requireNonNullElse(name, Profile.TEXTBOOK)).with(overrides);
    }

    int nodes(Profile profile) {
        return nodes == null ? profile.machineNodes() : nodes;
    }
}
