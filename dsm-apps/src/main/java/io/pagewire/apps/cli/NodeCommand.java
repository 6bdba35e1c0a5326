package io.pagewire.apps.cli;

import io.pagewire.DsmConfig;
import io.pagewire.jvm.Jobs;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code dsm node}. */
@Command(
        name = "node",
        description = "Runs one node in this JVM, placed by the DSM_* settings or by mpirun, srun and the like.")
final class NodeCommand implements Subcommand.OfKernels {
    @Mixin
    private Target target = new Target();

    @Override
    public void execute() throws Throwable {
        if (target.isKernel()) {
            KernelCall call = target.kernel();
            call.prepare("node").ifPresent(kernel -> {
                announce();
                call.run(kernel, System.out::print);
            });
        } else {
            announce();
            target.program().runHere();
        }
    }

    /** Also checks the settings, since a program might join only after long work, or catch the complaint. */
    private static void announce() {
        DsmConfig.fromEnvironment().build().launcherNote().ifPresent(note -> System.err.println("dsm: " + note));
        // The library would say it again.
        System.setProperty("org.slf4j.simpleLogger.log." + Jobs.LAUNCHER_LOG, "off");
    }
}
