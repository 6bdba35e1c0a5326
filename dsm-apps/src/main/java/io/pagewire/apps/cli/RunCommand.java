package io.pagewire.apps.cli;

import io.pagewire.apps.launch.Launcher;
import io.pagewire.apps.launch.Launcher.Output;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dsm run}. */
@Command(name = "run", description = "Runs a job on this machine, with a JVM for each node.")
final class RunCommand implements Subcommand {
    @Option(
            names = {"-n", "--nodes"},
            paramLabel = "N",
            description = "The number of nodes (default: ${DEFAULT-VALUE}).")
    private int nodes = 1;

    @Mixin
    private NodeJvmOptions jvm = new NodeJvmOptions();

    @Mixin
    private Target target = new Target();

    @Override
    public void execute() throws InterruptedException {
        jvm.check(nodes);
        if (target.isKernel()) {
            KernelCall call = target.kernel();
            if (call.prepare("run").isPresent())
                new Launcher(nodes, jvm.options(), call.asProgram(), Output.RESULT).run();
        } else {
            new Launcher(nodes, jvm.options(), target.program(), Output.NODES).run();
        }
    }
}
