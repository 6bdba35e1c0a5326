package io.pagewire.apps.cli;

import io.pagewire.apps.chart.Svg;
import io.pagewire.apps.fabric.Catalogue;
import io.pagewire.apps.fabric.Comparison;
import io.pagewire.apps.fabric.Curve;
import io.pagewire.apps.fabric.Description;
import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.failure.Failure;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.profile.ProfileFiles;
import io.pagewire.net.fabric.traffic.Pattern;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code dsm fabric}, and those of its subcommands that need nothing but the model. */
@Command(
        name = "fabric",
        description = "Models interconnection networks.",
        subcommands = {
            FabricCommand.ListProfiles.class,
            FabricCommand.Show.class,
            FabricCommand.Describe.class,
            FabricCommand.Sweep.class,
            FabricCommand.Compare.class,
            ServeCommand.class,
            PingCommand.class
        })
final class FabricCommand {
    @Command(name = "list", description = "Lists the built-in profiles.")
    static final class ListProfiles implements Subcommand {
        @Override
        public void execute() {
            System.out.print(Catalogue.table().toText());
        }
    }

    @Command(name = "show", description = "Prints a profile's file, to read or to copy and change.")
    static final class Show implements Subcommand {
        @Parameters(paramLabel = "PROFILE", description = "A name from 'dsm fabric list'.")
        private String name = "";

        @Override
        public void execute() {
            System.out.print(FabricOptions.checked(() -> ProfileFiles.find(name).text()));
        }
    }

    @Command(
            name = "describe",
            description = "Prints a network's degree, diameter, mean distance and bisection, and whether it can"
                    + " deadlock.")
    static final class Describe implements Subcommand {
        @Mixin
        private NetworkOptions network = new NetworkOptions();

        @Option(names = "--svg", paramLabel = "FILE", description = "Also draws the network.")
        private @Nullable Path svg;

        @Override
        public void execute() {
            if (svg != null) Svg.requireWritable(svg);
            Description description = FabricOptions.checked(() -> {
                Profile profile = network.profile();
                return new Description(profile, network.nodes(profile));
            });
            System.out.print(description.text());
            if (svg != null) description.picture().write(svg);
        }
    }

    @Command(name = "sweep", description = "Measures a network's latency against its load, under synthetic traffic.")
    static final class Sweep implements Subcommand {
        @Mixin
        private NetworkOptions network = new NetworkOptions();

        @Option(
                names = "--traffic",
                paramLabel = "NAME",
                description = "uniform, transpose, bit-complement or bit-reversal (default: ${DEFAULT-VALUE}).")
        private String traffic = "uniform";

        @Option(
                names = "--replies",
                description = "Answers each packet, on the reply channels if there are any, and measures round trips.")
        private boolean replies;

        @Option(names = "--packet-flits", paramLabel = "FLITS", description = "The length of every packet.")
        private @Nullable Integer packetFlits;

        @Option(
                names = "--loads",
                paramLabel = "LOAD",
                split = ",",
                description = "Flits per node per cycle, from 0.0001 to 1 (default: some up to saturation).")
        private List<Double> loads = new ArrayList<>();

        @Option(names = "--seed", paramLabel = "SEED", description = "Seeds the run (default: ${DEFAULT-VALUE}).")
        private long seed = 1;

        @Option(names = "--csv", description = "Prints CSV, and the title and notes on standard error.")
        private boolean csv;

        @Option(
                names = {"--plot", "--svg"},
                paramLabel = "FILE",
                description = "Also draws the curve, as SVG.")
        private @Nullable Path plot;

        @Override
        public void execute() {
            if (plot != null) Svg.requireWritable(plot);
            Curve curve = FabricOptions.checked(() -> {
                Profile profile = packetFlits == null ? network.profile() : network.profile(packetFlits);
                if (replies) profile = profile.withReplies();
                return new Curve(profile, network.nodes(profile), Pattern.named(traffic), seed, loads);
            });
            PrintStream remarks = csv ? System.err : System.out;
            remarks.println(curve.title());
            System.out.print(csv ? curve.table().toCsv() : curve.table().toText());
            curve.notes().forEach(remarks::println);
            if (plot != null) curve.plot().write(plot);
        }
    }

    @Command(
            name = "compare",
            description = "Holds the model against another simulator's curves, and fails if it is too far from one.")
    static final class Compare implements Subcommand {
        @Parameters(paramLabel = "FOLDER", description = "Has configurations.csv and results.csv.")
        private Path folder = Path.of("");

        @Option(names = "--seed", paramLabel = "SEED", description = "Seeds the runs (default: ${DEFAULT-VALUE}).")
        private long seed = 1;

        @Override
        public void execute() {
            Comparison comparison = FabricOptions.checked(() -> new Comparison(folder, seed));
            System.out.print(comparison.table().toText());
            if (comparison.misses() > 0) {
                throw new ExitException(Failure.FAILED, comparison.misses() + " of the figures are out of tolerance");
            }
        }
    }
}
