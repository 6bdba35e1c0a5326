package io.pagewire.bench;

import io.pagewire.DsmConfig;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.bench.peers.PeersCommand;
import io.pagewire.bench.wide.WideCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark command. */
@Command(
        name = "benchmarks.jar",
        sortOptions = false,
        subcommands = {PeersCommand.class, WideCommand.class},
        description = "Measures Pagewire beside its baselines. A ratio under 1 means that a case beat its baseline.")
public final class Main implements Callable<Integer> {
    @Parameters(paramLabel = "NAME", description = "Cases, or parts of their names such as stencil-256 (default: all).")
    private List<String> names = new ArrayList<>();

    @Option(names = "--quick", description = "Run one short batch of each case, only to see that it works.")
    private boolean quick;

    @Option(names = "--rounds", paramLabel = "N", description = "Forks of each case (default: ${DEFAULT-VALUE}).")
    private int rounds = 5;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            description = "Seconds of warm-up in a fork (default: ${DEFAULT-VALUE}).")
    private int warmUpSeconds = 7;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "Seconds measured in a fork (default: ${DEFAULT-VALUE}).")
    private int seconds = 3;

    @Option(names = "--io", paramLabel = "IO", description = "auto, epoll or nio (default: DSM_IO, or else auto).")
    private DsmConfig.@Nullable Io io;

    @Option(names = "--jvm", paramLabel = "FLAG", description = "A flag for every measured JVM. May be repeated.")
    private List<String> jvmFlags = new ArrayList<>();

    @Option(names = "--list", description = "Name the cases and run none.")
    private boolean list;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    @SuppressWarnings("UnusedVariable") // Picocli reads it.
    private boolean help;

    private Main() {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler(Main::explain)
                .execute(args));
    }

    private static int explain(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
            throws Exception {
        if (!(failure instanceof BadInputException || failure instanceof IOException)) throw failure;
        System.err.println(failure.getMessage());
        return failure instanceof IOException ? CommandLine.ExitCode.SOFTWARE : CommandLine.ExitCode.USAGE;
    }

    @Override
    public Integer call() throws IOException {
        if (rounds < 1 || seconds < 1 || warmUpSeconds < 0) {
            throw new BadInputException("--rounds and --seconds must be at least 1, and --warm-up at least 0");
        }
        List<Case> cases = new Suite().select(names);
        if (list) cases.forEach(each -> System.out.println(each.name()));
        else report(measure(cases));
        return CommandLine.ExitCode.OK;
    }

    private Results measure(List<Case> cases) throws IOException {
        if (quick) {
            rounds = 1;
            // JMH refuses to run beside another JMH, which matters only when the timing does.
            System.setProperty("jmh.ignoreLock", "true");
        }
        if (io != null) jvmFlags.add("-Ddsm.io=" + io.name().toLowerCase(Locale.ROOT));
        Forks forks = new Forks(quick, warmUpSeconds, seconds, jvmFlags);
        Results results = new Results(cases);
        List<Case> order = new ArrayList<>(cases);
        for (int round = 1; round <= rounds; round++) {
            for (Case each : order) {
                Forks.Measurement measurement = forks.measure(each, round == rounds);
                results.add(each, measurement);
                System.err.printf(
                        "round %d of %d: %s %s %s%n",
                        round,
                        rounds,
                        each.name(),
                        Results.number(each.figure().inUnit(measurement.cost())),
                        each.figure().unit());
            }
            Collections.reverse(order); // So that a drift in the machine's speed favours neither side.
        }
        return results;
    }

    private void report(Results results) {
        System.out.printf(
                "JDK %s, %d cores, %s, JVM flags %s%n%n%s%n",
                Runtime.version(),
                Runtime.getRuntime().availableProcessors(),
                quick ? "quick run (the figures mean nothing)" : "rounds: " + rounds,
                jvmFlags,
                results.table());
    }
}
