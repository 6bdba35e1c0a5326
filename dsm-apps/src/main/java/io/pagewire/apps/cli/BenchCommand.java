package io.pagewire.apps.cli;

import io.pagewire.Consistency;
import io.pagewire.apps.bench.Comparison;
import io.pagewire.apps.bench.Measurement;
import io.pagewire.apps.bench.Repetitions;
import io.pagewire.apps.bench.Setup;
import io.pagewire.apps.chart.Svg;
import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.failure.Failure;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Kernels;
import io.pagewire.apps.simulate.Model;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code dsm bench}. */
@Command(name = "bench", description = "Times kernels on this machine or a modelled one, against plain Java.")
final class BenchCommand implements Subcommand.OfKernels {
    private static final int WARM_UP = 2;
    private static final int REAL_REPETITIONS = 3;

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
            description = "The runs in each set of JVMs that do not count (default: " + WARM_UP + ").")
    private @Nullable Integer warmUp;

    @Option(
            names = {"-r", "--repetitions"},
            paramLabel = "N",
            description = "The runs after those, whose median is shown (default: " + REAL_REPETITIONS
                    + ", or 1 with --fabric).")
    private @Nullable Integer repetitions;

    @Option(names = "--plot", paramLabel = "FILE", description = "Also draws the speedups, as SVG.")
    private @Nullable Path plot;

    @Mixin
    private ModelOptions model = new ModelOptions();

    @Mixin
    private NodeJvmOptions jvm = new NodeJvmOptions();

    @Mixin
    private TableFormat format = new TableFormat();

    @Parameters(paramLabel = "KERNEL", description = "Kernels, each followed by its own arguments (default: all).")
    private List<String> words = new ArrayList<>();

    @Override
    public void execute() throws InterruptedException {
        format.check();
        if (plot != null) Svg.requireWritable(plot);
        Testbed testbed = model.isGiven() ? modelled() : real();
        List<Setup> setups = setups();
        List<KernelCall> calls = calls(words);
        for (KernelCall call : calls) {
            if (call.prepare("bench").isEmpty()) return;
        }

        Comparison comparison = testbed.newComparison();
        try {
            for (KernelCall call : calls) compare(call, setups, testbed, comparison);
        } catch (CancellationException signalled) {
            return;
        } finally {
            // A failure late in a long benchmark must not cost the rows before it.
            format.print(comparison.table());
        }
        testbed.notes(setups, comparison).forEach(System.err::println);
        if (plot != null) comparison.plot().write(plot);
        if (!comparison.wrongRuns().isEmpty()) {
            throw new ExitException(Failure.FAILED, "wrong answers: " + String.join("; ", comparison.wrongRuns()));
        }
    }

    private Testbed real() {
        nodeCounts.forEach(jvm::check);
        int uncounted = Objects.requireNonNullElse(warmUp, WARM_UP);
        Inputs.requireRange("--warm-up", uncounted, 0, Repetitions.MAX_RUNS);
        return new RealTestbed(jvm.options(), new Repetitions(uncounted, repetitions(REAL_REPETITIONS)));
    }

    private Testbed modelled() {
        if (warmUp != null || !jvm.options().isEmpty()) {
            throw new BadInputException("--warm-up and -J are for real nodes, and do not go with --fabric");
        }
        // Each count is checked before anything runs.
        List<Model> models = nodeCounts.stream().map(model::model).toList();
        return new ModelledTestbed(models.get(0), repetitions(1));
    }

    private int repetitions(int otherwise) {
        int count = Objects.requireNonNullElse(repetitions, otherwise);
        Inputs.requireRange("--repetitions", count, 1, Repetitions.MAX_RUNS);
        return count;
    }

    private List<Setup> setups() {
        List<Setup> setups = new ArrayList<>();
        for (String consistency : consistencies) {
            for (int threads : threadCounts) {
                for (int nodes : nodeCounts) {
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

    private static void compare(KernelCall call, List<Setup> setups, Testbed testbed, Comparison comparison)
            throws InterruptedException {
        Measurement plain = shown(call.name() + " in plain Java", testbed.measurePlain(call));
        for (Setup setup : setups) {
            KernelCall placed =
                    new KernelCall(call.name(), call.arguments(), setup.threads(), setup.consistency(), false);
            Measurement run = shown(call.name() + " on " + setup, testbed.measure(placed, setup.nodes()));
            comparison.add(call.name(), call.arguments(), setup, run, plain);
        }
    }

    private static Measurement shown(String what, Measurement measurement) {
        System.err.println(what + ": " + measurement.median().seconds() + " s");
        return measurement;
    }
}
