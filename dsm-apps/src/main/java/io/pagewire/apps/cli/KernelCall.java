package io.pagewire.apps.cli;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.apps.bench.Repetitions;
import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.failure.Failure;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelRunner;
import io.pagewire.apps.kernel.Kernels;
import io.pagewire.apps.kernel.Report;
import io.pagewire.apps.node.JobFolder;
import io.pagewire.apps.program.ClassPath;
import io.pagewire.apps.program.JavaProgram;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.OptionSpec;

/** A kernel's name and arguments, with the options that all kernels share. */
record KernelCall(String name, List<String> arguments, int threads, Consistency consistency, boolean json, int warmUp) {
    KernelCall(String name, List<String> arguments, int threads, Consistency consistency, boolean json) {
        this(name, arguments, threads, consistency, json, 0);
    }

    /** Runs one node for the launcher, from the arguments that {@link #asProgram} wrote. */
    public static void main(String[] args) {
        KernelCall call = decode(List.of(args));
        call.run(call.prepare("node").orElseThrow(), JobFolder.ofThisNode()::putResult);
    }

    JavaProgram asProgram() {
        return JavaProgram.ofClass(KernelCall.class.getName(), ClassPath.EMPTY, encode());
    }

    /** Returns the words that take this call to another JVM. */
    List<String> encode() {
        List<String> words = new ArrayList<>(List.of(
                Integer.toString(threads), consistency.name(), Boolean.toString(json), Integer.toString(warmUp), name));
        words.addAll(arguments);
        return words;
    }

    static KernelCall decode(List<String> words) {
        return new KernelCall(
                words.get(4),
                words.subList(5, words.size()),
                Integer.parseInt(words.get(0)),
                Consistency.valueOf(words.get(1)),
                Boolean.parseBoolean(words.get(2)),
                Integer.parseInt(words.get(3)));
    }

    /** Returns the kernel with its input checked; or prints its help, if that was asked for, and returns nothing. */
    Optional<Kernel> prepare(String subcommand) {
        return prepare(subcommand, Kernel.class.getClassLoader());
    }

    Optional<Kernel> prepare(String subcommand, ClassLoader loader) {
        Kernel kernel = Kernels.named(name, loader).orElseThrow(this::unknown);
        CommandLine parser = new CommandLine(kernel).setCommandName("dsm " + subcommand + " " + name);
        parser.getCommandSpec()
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help message and exit.")
                        .build())
                .usageMessage()
                .footer("%nThe options of 'dsm " + subcommand + "' go before the kernel's name.");
        if (CommandLine.printHelpIfRequested(Arguments.parse(parser, arguments))) return Optional.empty();
        kernel.prepare();
        return Optional.of(kernel);
    }

    private BadInputException unknown() {
        String names = Kernels.all().stream().map(Kernel::name).collect(Collectors.joining(", "));
        return new BadInputException("there is no kernel '" + name + "'. The kernels are: " + names
                + "\nA source file's name ends in .java, and a class needs --class-path.");
    }

    /** Joins the job and runs a prepared kernel. Rank 0 gives its report to the output, whether verified or not. */
    void run(Kernel kernel, Consumer<String> output) {
        Optional<Report> report;
        try (Dsm dsm = Dsm.join()) {
            new Repetitions(warmUp, 1).runAllButLast(kernel, dsm, threads, consistency, System.err::println);
            report = KernelRunner.run(kernel, dsm, threads, consistency, System.err::println);
        }
        report.ifPresent(found -> show(found, output));
    }

    /** Gives a report to the output, and then fails if it is not verified. */
    void show(Report report, Consumer<String> output) {
        output.accept((json ? report.toJson() : report.toText()) + System.lineSeparator());
        if (!report.outcome().verified()) {
            throw new ExitException(Failure.FAILED, "the answer of " + name + " did not pass verification");
        }
    }

    /** Renders the list of kernels for a subcommand's help. */
    static String list(Help help) {
        Map<String, String> rows = new LinkedHashMap<>();
        for (Kernel kernel : Kernels.all()) {
            rows.put(kernel.name(), kernel.description());
        }
        return help.createHeading("%nKernels, each with a --help of its own:%n") + help.createTextTable(rows);
    }
}
