package io.pagewire.bench.wide;

import static io.pagewire.bench.figures.TableFiles.cell;

import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.table.Table;
import io.pagewire.bench.figures.TableFiles;
import io.pagewire.bench.launch.LaunchOptions;
import io.pagewire.bench.launch.Launcher;
import io.pagewire.bench.ranks.Link;
import io.pagewire.bench.workloads.Scale;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times every public operation, and marks what stands out. */
@Command(
        name = "wide",
        sortOptions = false,
        description = "Times every public operation on two processes, small and large, with 1 and 4 threads.")
public final class WideCommand implements Callable<Integer> {
    /** A ratio above this is marked. */
    private static final double STANDS_OUT = 2;

    private static final int MOST_MILLIS = 60_000;

    /** Each probe first warms up for this many times as long as a figure takes. */
    private static final int WARM_UP_FACTOR = 2;

    @Parameters(paramLabel = "TEXT", description = "Parts of the names of operations, such as lock (default: all).")
    private List<String> texts = new ArrayList<>();

    @Option(names = "--millis", paramLabel = "N", description = "The time for each figure (default: ${DEFAULT-VALUE}).")
    private int millis = 50;

    @Option(names = "--list", description = "Name the operations and run none.")
    private boolean list;

    @Mixin
    private LaunchOptions options = new LaunchOptions();

    @Mixin
    private TableFiles files = new TableFiles();

    @Override
    public Integer call() throws IOException {
        if (millis < 1 || millis > MOST_MILLIS) {
            throw new BadInputException("--millis must be from 1 to " + MOST_MILLIS);
        }
        files.check();
        List<Probe> probes = Probe.matching(texts);
        List<String> names = probes.stream().map(Probe::name).toList();
        if (list) {
            names.forEach(System.out::println);
            return CommandLine.ExitCode.OK;
        }
        String heading =
                options.describe() + "\nNanoseconds for a unit, small and large, with 1 and 4 threads on a node.";
        double seconds = options.scale() == Scale.QUICK ? 0 : millis / 1e3;
        Link link = options.isDeployed() ? Link.VETH : Link.LOOPBACK;
        try (Launcher launcher = new Launcher(options)) {
            Launcher.Plan plan = new Launcher.Plan(2, link, Map.of(), WARM_UP_FACTOR * seconds, seconds, names);
            files.print(heading, table(probes, launcher.run(Survey.class, plan)));
        }
        return CommandLine.ExitCode.OK;
    }

    static Table table(List<Probe> probes, Map<String, Double> costs) {
        Table table = new Table(
                "operation",
                "unit",
                "sizes",
                "small_1",
                "large_1",
                "small_4",
                "large_4",
                "large/small",
                "4/1",
                "/plain",
                "stands_out");
        Map<String, double[]> rows = new HashMap<>();
        for (Probe probe : probes) {
            double[] row = costsOf(probe, costs);
            rows.put(probe.name(), row);
            double[] plain = rows.getOrDefault(probe.plain(), new double[] {Double.NaN, Double.NaN});
            double growth = worse(row[1] / row[0], row[3] / row[2]);
            double threading = worse(row[2] / row[0], row[3] / row[1]);
            double overhead = worse(row[0] / plain[0], row[1] / plain[1]);
            String marks = (growth > STANDS_OUT ? "SIZE " : "")
                    + (threading > STANDS_OUT ? "THREADS " : "")
                    + (overhead > STANDS_OUT ? "PLAIN" : "");
            table.add(
                    probe.name(),
                    probe.unit(),
                    probe.sizes().toString(),
                    cell(row[0]),
                    cell(row[1]),
                    cell(row[2]),
                    cell(row[3]),
                    cell(growth),
                    cell(threading),
                    cell(overhead),
                    marks.strip());
        }
        return table;
    }

    /** Returns the costs in the order of the columns, with NaN for what was not measured. */
    private static double[] costsOf(Probe probe, Map<String, Double> costs) {
        int small = probe.sizes().small();
        int large = probe.sizes().large() == small ? -1 : probe.sizes().large();
        return Stream.of(
                        probe.key(small, 1),
                        probe.key(large, 1),
                        probe.key(small, Probe.THREADS),
                        probe.key(large, Probe.THREADS))
                .mapToDouble(key -> costs.getOrDefault(key, Double.NaN))
                .toArray();
    }

    private static double worse(double first, double second) {
        return DoubleStream.of(first, second).filter(Double::isFinite).max().orElse(Double.NaN);
    }
}
