package io.pagewire.apps.cli;

import io.pagewire.DsmConfig;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code dsm node}. */
@Command(name = "node", description = "Runs one node in this JVM, placed by DSM_NODES, DSM_COORDINATOR and DSM_RANK.")
final class NodeCommand implements Subcommand {
    @Mixin
    private Target target = new Target();

    @Override
    public void execute() throws Throwable {
        if (target.isKernel()) {
            KernelCall call = target.kernel();
            call.prepare("node").ifPresent(kernel -> call.run(kernel, System.out::print));
        } else {
            // The program might join only after long work, or catch the complaint.
            DsmConfig.fromEnvironment().build();
            target.program().runHere();
        }
    }
}
