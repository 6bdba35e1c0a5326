package io.pagewire.apps.cli;

import io.pagewire.Consistency;
import io.pagewire.apps.bench.Repetitions;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.program.ClassPath;
import io.pagewire.apps.program.JavaProgram;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The part of the command line that says what to run: a kernel, a source file or a class. */
final class Target {
    private static final int MAX_THREADS = 1024;
    private static final Map<String, Consistency> CONSISTENCIES =
            Map.of("lazy-release", Consistency.LAZY_RELEASE, "scope", Consistency.SCOPE);

    @Option(names = "--json", description = "Print a kernel's report as one JSON object.")
    private boolean json;

    @Option(names = "--threads", paramLabel = "N", description = "A kernel's threads on each node (default: 1).")
    private @Nullable Integer threads;

    @Option(
            names = "--consistency",
            paramLabel = "MODEL",
            description = "The consistency of a kernel's locks: lazy-release (the default) or scope.")
    private @Nullable String consistency;

    @Option(
            names = {"--warm-up", "--warmup"},
            paramLabel = "N",
            description = "Run a kernel so many times unreported first, so that its last run is compiled (default: 0).")
    private int warmUp;

    @Option(
            names = {"-cp", "--class-path"},
            paramLabel = "PATH",
            description = "The jars and folders of a program.")
    private @Nullable String classPath;

    @Parameters(
            index = "0",
            paramLabel = "PROGRAM",
            description = "A kernel, a source file such as Hello.java, or a class on the --class-path.")
    private String name = "";

    @Parameters(index = "1..*", paramLabel = "ARG", description = "The program's own arguments, passed on untouched.")
    private List<String> arguments = new ArrayList<>();

    boolean isKernel() {
        return classPath == null && !isSource();
    }

    private boolean isSource() {
        return name.endsWith(".java");
    }

    KernelCall kernel() {
        Inputs.requireRange("--warm-up", warmUp, 0, Repetitions.MAX_RUNS);
        return new KernelCall(
                name,
                arguments,
                threads(Objects.requireNonNullElse(threads, 1)),
                consistency == null ? Consistency.LAZY_RELEASE : consistency(consistency),
                json,
                warmUp);
    }

    static int threads(int count) {
        Inputs.requireRange("--threads", count, 1, MAX_THREADS);
        return count;
    }

    static Consistency consistency(String name) {
        Consistency model = CONSISTENCIES.get(name);
        if (model == null) {
            throw new BadInputException("--consistency is '" + name + "', but must be lazy-release or scope");
        }
        return model;
    }

    JavaProgram program() {
        if (threads != null || consistency != null) {
            throw new BadInputException("--threads and --consistency are for kernels; a program chooses in its code");
        }
        if (warmUp != 0) throw new BadInputException("--warm-up is for kernels; a program repeats its work itself");
        ClassPath path = classPath == null ? ClassPath.EMPTY : ClassPath.parse(classPath);
        return isSource()
                ? JavaProgram.ofSource(Path.of(name), path, arguments)
                : JavaProgram.ofClass(name, path, arguments);
    }
}
