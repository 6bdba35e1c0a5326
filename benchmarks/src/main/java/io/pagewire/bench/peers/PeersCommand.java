package io.pagewire.bench.peers;

import static io.pagewire.bench.figures.TableFiles.cell;

import io.pagewire.apps.chart.Svg;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.bench.figures.Figure;
import io.pagewire.bench.figures.Spread;
import io.pagewire.bench.figures.TableFiles;
import io.pagewire.bench.launch.Contender;
import io.pagewire.bench.launch.LaunchOptions;
import io.pagewire.bench.launch.Launcher;
import io.pagewire.bench.launch.Tools;
import io.pagewire.bench.ranks.Link;
import io.pagewire.bench.ranks.Task;
import io.pagewire.bench.workloads.Scale;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the same workloads on Pagewire and on its peers, interleaved. */
@Command(
        name = "peers",
        sortOptions = false,
        description = "Measures Pagewire beside its peers. A ratio over 1 means that Pagewire is faster.")
public final class PeersCommand implements Callable<Integer> {
    private static final int FEWEST_WARM_UPS = 4;
    private static final int MOST_STARTS = 7;
    private static final int MOST_ROUNDS = 1_000;
    private static final double MOST_SECONDS = 3_600;

    @Parameters(paramLabel = "WORKLOAD", description = "Any of ${COMPLETION-CANDIDATES} (default: all that apply).")
    private List<Task> chosen = new ArrayList<>();

    @Option(
            names = {"-s", "--systems"},
            split = ",",
            paramLabel = "NAME",
            description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
    private List<Contender> systems = new ArrayList<>();

    @Option(names = "--rounds", paramLabel = "N", description = "Launches of each system (default: ${DEFAULT-VALUE}).")
    private int rounds = 3;

    @Option(
            names = "--warm-up",
            paramLabel = "S",
            description =
                    "Seconds for each workload; a launch gets four times that or more (default: ${DEFAULT-VALUE}).")
    private double warmUpSeconds = 3.5;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "Seconds for which each is measured (default: ${DEFAULT-VALUE}).")
    private double seconds = 1.4;

    @Mixin
    private LaunchOptions options = new LaunchOptions();

    @Mixin
    private TableFiles files = new TableFiles();

    @Option(names = "--chart", paramLabel = "FILE", description = "The SVG chart (default: peers.svg beside the jar).")
    private Path chart = Launcher.home().resolve("peers.svg");

    private boolean hasFailed;

    /** Tasks that one launch can run. */
    private record Group(int processes, Link link, Map<String, String> settings, boolean isStart) {}

    @Override
    public Integer call() throws IOException {
        List<Task> tasks = checkedTasks();
        if (systems.isEmpty()) systems = List.of(Contender.values());
        if (options.scale() == Scale.QUICK) {
            rounds = 1;
            warmUpSeconds = 0;
            seconds = 0;
        }
        String setting = options.describe() + ", rounds: " + rounds;
        Scores scores = new Scores(rounds);
        try (Launcher launcher = new Launcher(options)) {
            List<Contender> order = new ArrayList<>(new LinkedHashSet<>(systems));
            for (int round = 0; round < rounds; round++) {
                for (Map.Entry<Group, List<Task>> group : groupsOf(tasks).entrySet()) {
                    for (Contender system : order) {
                        measure(launcher, system, group.getKey(), group.getValue(), scores, round);
                    }
                }
                Collections.reverse(order); // So that a drift in the machine's speed favours nobody.
            }
        }
        Comparison comparison =
                new Comparison(scores, tasks, options.isDeployed() ? Target.DEPLOYED : Target.ON_LOOPBACK);
        files.print(
                setting + "\nThe ratio is Pagewire's speed over that system's, so over 1 is faster.",
                comparison.table());
        comparison.chart(setting).write(chart);
        System.err.println("The chart is " + chart);
        return hasFailed ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.OK;
    }

    private List<Task> checkedTasks() {
        if (rounds < 1 || rounds > MOST_ROUNDS) {
            throw new BadInputException("--rounds must be from 1 to " + MOST_ROUNDS);
        }
        if (!DoubleStream.of(warmUpSeconds, seconds).allMatch(each -> each >= 0 && each <= MOST_SECONDS)) {
            throw new BadInputException("--warm-up and --seconds must be from 0 to " + (int) MOST_SECONDS);
        }
        files.check();
        Svg.requireWritable(chart);
        Predicate<Task> applies = task -> options.isDeployed() || !task.needsDeployment();
        for (Task task : chosen) {
            if (!applies.test(task)) throw new BadInputException(task + " needs --deployed");
        }
        if (chosen.contains(Task.BULK_LOSS)) chosen.add(Task.BULK_FRAMES);
        return Stream.of(Task.values())
                .filter(chosen.isEmpty() ? applies : chosen::contains)
                .toList();
    }

    private Map<Group, List<Task>> groupsOf(List<Task> tasks) {
        return tasks.stream()
                .collect(Collectors.groupingBy(
                        task -> new Group(
                                task.processes(), task.link(options.isDeployed()), task.settings(), task == Task.START),
                        LinkedHashMap::new,
                        Collectors.toList()));
    }

    private void measure(
            Launcher launcher, Contender system, Group group, List<Task> offered, Scores scores, int round) {
        List<Task> tasks = offered.stream()
                .filter(task -> system.runs(task, options.isDeployed()))
                .toList();
        if (tasks.isEmpty()) return;
        Optional<String> lack = group.link() == Link.LOSSY && Tools.find("nft").isEmpty()
                ? Optional.of("install nftables")
                : launcher.lack(system);
        if (lack.isPresent()) {
            tasks.forEach(task -> scores.excuse(task, system, "missing: " + lack.get()));
            return;
        }
        try {
            Map<String, Double> costs = group.isStart()
                    ? Map.of(Task.START.toString(), medianStart(launcher, system, planOf(group, List.of())))
                    : launcher.run(system, planOf(group, tasks));
            List<String> shown = new ArrayList<>();
            for (Task task : tasks) {
                for (Map.Entry<String, Figure> figure : task.figures()) {
                    double cost = reported(costs, figure.getKey(), system);
                    scores.add(figure.getKey(), system, round, cost);
                    shown.add(figure.getKey() + " " + cell(figure.getValue().inUnit(cost)));
                }
            }
            System.err.printf("round %d of %d, %s: %s%n", round + 1, rounds, system, String.join(", ", shown));
        } catch (IOException e) {
            System.err.println(e.getMessage());
            tasks.forEach(task -> scores.excuse(task, system, "FAILED in round " + (round + 1)));
            hasFailed = true;
        }
    }

    private static double reported(Map<String, Double> costs, String figure, Contender system) throws IOException {
        Double cost = costs.get(figure);
        if (cost == null) throw new IOException(system + " reported no figure for " + figure);
        return cost;
    }

    /** A JVM needs as long to warm up for one workload as for several. */
    private Launcher.Plan planOf(Group group, List<Task> tasks) {
        double warmUp = warmUpSeconds * Math.max(1, FEWEST_WARM_UPS / Math.max(1.0, tasks.size()));
        List<String> names = tasks.stream().map(Task::toString).toList();
        return new Launcher.Plan(group.processes(), group.link(), group.settings(), warmUp, seconds, names);
    }

    private double medianStart(Launcher launcher, Contender system, Launcher.Plan plan) throws IOException {
        double[] timesNs = new double[MOST_STARTS];
        int starts = 0;
        do {
            timesNs[starts++] = reported(launcher.run(system, plan), Task.START.toString(), system);
        } while (starts < MOST_STARTS && Arrays.stream(timesNs).sum() < 3 * seconds * 1e9);
        return Spread.of(Arrays.copyOf(timesNs, starts)).median();
    }
}
