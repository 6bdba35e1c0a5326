package io.pagewire.apps.cli;

import io.pagewire.DsmConfig;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.launch.Launcher;
import io.pagewire.apps.launch.Launcher.Output;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dsm run}. */
@Command(name = "run", description = "Runs a job on this machine, with a JVM for each node.")
final class RunCommand implements Subcommand {
    /** About the least that a node's JVM keeps in memory. */
    private static final double BYTES_PER_NODE = 48 << 20;

    @Option(
            names = {"-n", "--nodes"},
            paramLabel = "N",
            description = "The number of nodes (default: ${DEFAULT-VALUE}).")
    private int nodes = 1;

    @Option(
            names = {"-J", "--jvm-option"},
            paramLabel = "OPTION",
            description = "An option for the JVM of each node, such as -J-Xmx2g. May be repeated.")
    private List<String> jvmOptions = new ArrayList<>();

    @Mixin
    private Target target = new Target();

    @Override
    public void execute() throws InterruptedException {
        Inputs.requireRange("-n", nodes, 1, DsmConfig.MAX_NODES);
        Inputs.requireMemory("-n " + nodes, nodes * BYTES_PER_NODE);
        for (String option : jvmOptions) {
            if (!option.startsWith("-")) throw new BadInputException("'" + option + "' is not a JVM option");
        }
        if (target.isKernel()) {
            KernelCall call = target.kernel();
            if (call.prepare("run").isPresent()) new Launcher(nodes, jvmOptions, call.asProgram(), Output.RESULT).run();
        } else {
            new Launcher(nodes, jvmOptions, target.program(), Output.NODES).run();
        }
    }
}
