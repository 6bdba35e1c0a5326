package io.pagewire.apps.cli;

import io.pagewire.Consistency;
import io.pagewire.apps.bench.Comparison;
import io.pagewire.apps.bench.Measurement;
import io.pagewire.apps.bench.Repetitions;
import io.pagewire.apps.bench.Setup;
import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.failure.Failure;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Kernels;
import io.pagewire.apps.launch.Launcher;
import io.pagewire.apps.launch.Launcher.Output;
import io.pagewire.apps.program.JavaProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code dsm bench}. */
@Command(name = "bench", description = "Times kernels on clusters of this machine, against plain sequential Java.")
final class BenchCommand implements Subcommand {
    private static final int MAX_RUNS = 1000;

    @Option(
            names = {"-n", "--nodes"},
            split = ",",
            paramLabel = "N",
            description = "The node counts (default: 1,2).")
    private List<Integer> nodeCounts = List.of(1, 2);

    @Option(names = "--threads", split = ",", paramLabel = "N", description = "The threads on each node (default: 1).")
    private List<Integer> threadCounts = List.of(1);

    @Option(
            names = "--consistency",
            split = ",",
            paramLabel = "MODEL",
            description = "The consistencies of the locks: lazy-release (the default), scope, or both.")
    private List<String> consistencies = List.of("lazy-release");

    @Option(
            names = {"--warm-up", "--warmup"},
            paramLabel = "N",
            description = "The runs in each set of JVMs that do not count (default: ${DEFAULT-VALUE}).")
    private int warmUp = 2;

    @Option(
            names = {"-r", "--repetitions"},
            paramLabel = "N",
            description = "The runs after those, whose median is shown (default: ${DEFAULT-VALUE}).")
    private int repetitions = 3;

    @Mixin
    private NodeJvmOptions jvm = new NodeJvmOptions();

    @Mixin
    private TableFormat format = new TableFormat();

    @Parameters(paramLabel = "KERNEL", description = "Kernels, each followed by its own arguments (default: all).")
    private List<String> words = new ArrayList<>();

    @Override
    public void execute() throws InterruptedException {
        format.check();
        Inputs.requireRange("--warm-up", warmUp, 0, MAX_RUNS);
        Inputs.requireRange("--repetitions", repetitions, 1, MAX_RUNS);
        List<Setup> setups = setups();
        List<KernelCall> calls = calls(words);
        for (KernelCall call : calls) {
            if (call.prepare("bench").isEmpty()) return;
        }

        int cores = Runtime.getRuntime().availableProcessors();
        Comparison comparison = new Comparison(cores);
        try {
            for (KernelCall call : calls) compare(call, setups, comparison);
        } catch (CancellationException signalled) {
            return;
        } finally {
            // A failure late in a long benchmark must not cost the rows before it.
            format.print(comparison.table());
        }
        if (setups.stream().anyMatch(comparison::isOversubscribed)) {
            System.err.println("The oversubscribed rows have more nodes or threads than this machine has cores ("
                    + cores + "), so they show overhead, not scaling.");
        }
        if (!comparison.wrongRuns().isEmpty()) {
            throw new ExitException(Failure.FAILED, "wrong answers: " + String.join("; ", comparison.wrongRuns()));
        }
    }

    private List<Setup> setups() {
        List<Setup> setups = new ArrayList<>();
        for (String consistency : consistencies) {
            for (int threads : threadCounts) {
                for (int nodes : nodeCounts) {
                    jvm.check(nodes);
                    setups.add(new Setup(nodes, Target.threads(threads), Target.consistency(consistency)));
                }
            }
        }
        return setups.stream().distinct().toList();
    }

    /** Each kernel's name begins a new call. Names may also be joined by commas, and a call quoted as one word. */
    static List<KernelCall> calls(List<String> words) {
        List<String> names = Kernels.all().stream().map(Kernel::name).toList();
        List<List<String>> calls = new ArrayList<>();
        for (String word : words.isEmpty() ? names : words) {
            List<String> parts = List.of(word.strip().split("\\s+", -1));
            List<String> listed = List.of(parts.get(0).split(",", -1));
            if (calls.isEmpty() || names.contains(listed.get(0))) {
                for (String name : listed) calls.add(new ArrayList<>(List.of(name)));
                calls.get(calls.size() - 1).addAll(parts.subList(1, parts.size()));
            } else {
                calls.get(calls.size() - 1).add(word);
            }
        }
        return calls.stream()
                .map(call ->
                        new KernelCall(call.get(0), call.subList(1, call.size()), 1, Consistency.LAZY_RELEASE, false))
                .toList();
    }

    private void compare(KernelCall call, List<Setup> setups, Comparison comparison) throws InterruptedException {
        Repetitions runs = new Repetitions(warmUp, repetitions);
        Measurement plain = measure(call.name() + " in plain Java", 1, BenchNode.of(call, runs, true));
        for (Setup setup : setups) {
            KernelCall placed =
                    new KernelCall(call.name(), call.arguments(), setup.threads(), setup.consistency(), false);
            Measurement run = measure(call.name() + " on " + setup, setup.nodes(), BenchNode.of(placed, runs, false));
            comparison.add(call.name(), call.arguments(), setup, run, plain);
        }
    }

    private Measurement measure(String what, int nodes, JavaProgram program) throws InterruptedException {
        Measurement measurement = new Launcher(nodes, jvm.options(), program, Output.NONE)
                .run()
                .map(Measurement::fromJson)
                .orElseThrow(CancellationException::new);
        System.err.println(what + ": " + measurement.median().seconds() + " s");
        return measurement;
    }
}
