package io.pagewire.apps.cli;

import io.pagewire.DsmConfig;
import java.security.Security;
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
        shortenNameCache();
        DsmConfig.onLauncherNote(note -> System.err.println("dsm: " + note));
        if (target.isKernel()) {
            KernelCall call = target.kernel();
            call.prepare("node").ifPresent(kernel -> call.run(kernel, System.out::print));
        } else {
            target.program().runHere();
        }
    }

    /** Rank 0's name may come late or change. The JVM reads these properties once, at its first look-up. */
    private static void shortenNameCache() {
        Security.setProperty("networkaddress.cache.negative.ttl", "0");
        Security.setProperty("networkaddress.cache.ttl", "2");
    }
}
