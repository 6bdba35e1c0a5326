package io.pagewire.apps.cli;

import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.failure.Failure;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.live.Impairments;
import io.pagewire.net.fabric.live.JobSummary;
import io.pagewire.net.fabric.live.LiveFabric;
import java.io.IOException;
import java.net.BindException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dsm fabric serve}. */
@Command(name = "serve", description = "Routes the datagrams of one job after another, on the timing of a profile.")
final class ServeCommand implements Subcommand {
    private static final int MAX_PORT = 65_535;

    @Mixin
    private FabricOptions fabric = new FabricOptions();

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The UDP port on 127.0.0.1, or 0 for a free one (default: ${DEFAULT-VALUE}).")
    private int port = 7500;

    @Mixin
    private SlowdownOption slowdown = new SlowdownOption();

    @Mixin
    private ImpairmentOptions faults = new ImpairmentOptions();

    @Override
    public void execute() throws IOException, InterruptedException {
        Inputs.requireRange("--port", port, 0, MAX_PORT);
        Profile profile = fabric.profile();
        Impairments impairments = faults.impairments();
        try (LiveFabric live =
                LiveFabric.start(port, profile, slowdown.choose(profile), impairments, ServeCommand::print)) {
            // So that the nodes hear of a signal at once, and not by their timeout.
            Runtime.getRuntime().addShutdownHook(new Thread(live::close, "dsm-stop"));
            System.out.println("serving " + impairments.label(profile) + " at DSM_FABRIC=" + live.hostAndPort());
            Optional<Throwable> error = live.awaitStop();
            if (error.isPresent()) throw new IllegalStateException("the fabric failed", error.get());
        } catch (BindException e) {
            throw new ExitException(Failure.FAILED, "cannot listen on 127.0.0.1:" + port + ": " + e.getMessage());
        }
    }

    private static void print(JobSummary job) {
        job.lines().forEach(System.out::println);
    }
}
