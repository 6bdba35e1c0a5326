package io.pagewire.apps.cli;

import io.pagewire.DsmConfig;
import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.failure.Failure;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.live.Impairments;
import io.pagewire.net.fabric.live.JobSummary;
import io.pagewire.net.fabric.live.LiveFabric;
import io.pagewire.net.secure.Secret;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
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
            description = "The UDP port, or 0 for a free one (default: ${DEFAULT-VALUE}).")
    private int port = 7500;

    @Option(
            names = "--bind",
            paramLabel = "HOST",
            description = "The address to listen on, or 0.0.0.0 for all (default: ${DEFAULT-VALUE}). Off loopback it"
                    + " takes the nodes' secret, from DSM_SECRET or DSM_SECRET_FILE.")
    private String bind = LiveFabric.LOOPBACK;

    @Mixin
    private SlowdownOption slowdown = new SlowdownOption();

    @Mixin
    private ImpairmentOptions faults = new ImpairmentOptions();

    @Override
    public void execute() throws IOException, InterruptedException {
        Inputs.requireRange("--port", port, 0, MAX_PORT);
        Profile profile = fabric.profile();
        Impairments impairments = faults.impairments();
        Secret secret = DsmConfig.secretFromEnvironment().orElse(null);
        InetSocketAddress address = address(secret != null);
        try (LiveFabric live = LiveFabric.start(
                address, secret, profile, slowdown.choose(profile), impairments, ServeCommand::print)) {
            // So that the nodes hear of a signal at once, and not by their timeout.
            Runtime.getRuntime().addShutdownHook(new Thread(live::close, "dsm-stop"));
            System.out.println("serving " + impairments.label(profile) + " at DSM_FABRIC=" + live.hostAndPort());
            Optional<Throwable> error = live.awaitStop();
            if (error.isPresent()) throw new IllegalStateException("the fabric failed", error.get());
        } catch (BindException e) {
            throw new ExitException(Failure.FAILED, "cannot listen on " + bind + ":" + port + ": " + e.getMessage());
        }
    }

    private InetSocketAddress address(boolean hasSecret) {
        InetSocketAddress address;
        try {
            address = new InetSocketAddress(InetAddress.getAllByName(bind)[0], port);
        } catch (UnknownHostException e) {
            throw new BadInputException("--bind names the host " + bind + ", which is unknown");
        }
        if (address.getAddress().isMulticastAddress()) {
            throw new BadInputException("--bind " + bind + " is a multicast address");
        }
        if (!hasSecret && !address.getAddress().isLoopbackAddress()) {
            throw new BadInputException(
                    "--bind " + bind + " is off loopback, which needs a secret: " + Secret.HOW_TO_SET);
        }
        return address;
    }

    private static void print(JobSummary job) {
        job.lines().forEach(System.out::println);
    }
}
