package io.pagewire.apps.cli;

import io.pagewire.DsmConfig;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.launch.Launcher;
import io.pagewire.apps.launch.Launcher.Output;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.live.Impairments;
import io.pagewire.net.fabric.live.JobSummary;
import io.pagewire.net.fabric.live.LiveFabric;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dsm run}. */
@Command(name = "run", description = "Runs a job on this machine, with a JVM for each node.")
final class RunCommand implements Subcommand.OfKernels {
    @Option(
            names = {"-n", "--nodes"},
            paramLabel = "N",
            description = "The number of nodes (default: ${DEFAULT-VALUE}).")
    private int nodes = 1;

    @Mixin
    private NodeJvmOptions jvm = new NodeJvmOptions();

    @Mixin
    private FabricOptions fabric = new FabricOptions();

    @Mixin
    private SlowdownOption slowdown = new SlowdownOption();

    @Mixin
    private ImpairmentOptions faults = new ImpairmentOptions();

    @Mixin
    private Target target = new Target();

    @Override
    public void execute() throws IOException, InterruptedException {
        jvm.check(nodes);
        Impairments impairments = faults.impairments();
        if (!fabric.isGiven() && (slowdown.isGiven() || !impairments.equals(Impairments.NONE))) {
            throw new BadInputException("--slowdown, --loss, --duplication, --reordering and --seed need --fabric");
        }
        Launcher launcher;
        if (target.isKernel()) {
            KernelCall call = target.kernel();
            if (call.prepare("run").isEmpty()) return;
            launcher = new Launcher(nodes, jvm.options(), call.asProgram(), Output.RESULT);
        } else {
            launcher = new Launcher(nodes, jvm.options(), target.program(), Output.NODES);
        }
        if (fabric.isGiven()) runOnFabric(launcher, impairments);
        else launcher.run();
    }

    /** The router is a thread of the launcher, so that nothing can end the one and leave the other. */
    private void runOnFabric(Launcher launcher, Impairments impairments) throws IOException, InterruptedException {
        Profile profile = fabric.profile(nodes);
        int factor = slowdown.choose(profile).applyAsInt(nodes);
        List<JobSummary> jobs = new CopyOnWriteArrayList<>();
        try (LiveFabric live = LiveFabric.start(
                LiveFabric.onLoopback(0),
                DsmConfig.secretFromEnvironment().orElse(null),
                profile,
                anyNodes -> factor,
                impairments,
                jobs::add)) {
            launcher.through(live.hostAndPort()).run();
        }
        // A kernel's report has the timing of its timed phase, which one of the whole run would only blur.
        if (launcher.wasSignalled() || (target.isKernel() && impairments.equals(Impairments.NONE))) return;
        for (JobSummary job : jobs) {
            List<String> lines = target.isKernel() ? List.of(job.traffic()) : job.lines();
            lines.forEach(line -> System.err.println("fabric: " + line));
        }
    }
}
