package io.pagewire.bench.launch;

import io.pagewire.bench.ranks.Orders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Builds {@code mpi.c}, and gives the command that runs it on Open MPI over TCP. */
final class Mpi {
    /** Native code has only its caches and connections to warm. */
    private static final double MOST_WARM_UP_SECONDS = 0.3;

    private final Path work;
    private final Path program;

    Mpi(Path work) {
        this.work = work;
        program = work.resolve("mpi");
    }

    static boolean isInstalled() {
        return Tools.find(named("mpicc")).isPresent()
                && Tools.find(named("mpirun")).isPresent();
    }

    /** On Debian, the plain names may lead to MPICH. */
    private static String named(String tool) {
        return Tools.find("mpirun.openmpi").isPresent() ? tool + ".openmpi" : tool;
    }

    List<String> command(Network network, Orders orders) throws IOException {
        if (!Files.exists(program)) build();
        List<String> command = new ArrayList<>(List.of(Tools.require(named("mpirun"))));
        command.addAll(Tools.words("--allow-run-as-root --oversubscribe -np " + orders.size()));
        command.addAll(Tools.words("--mca pml ob1 --mca btl tcp,self --mca osc pt2pt"));
        command.addAll(
                Tools.words("--mca btl_tcp_if_include %1$s --mca oob_tcp_if_include %1$s".formatted(network.device())));
        if (!network.isOneHost()) command.addAll(acrossHosts(network, orders));
        command.addAll(Tools.mortal(List.of(program.toString())));
        command.addAll(List.of("" + Math.min(orders.warmUpSeconds(), MOST_WARM_UP_SECONDS), "" + orders.seconds()));
        command.addAll(orders.tasks());
        return command;
    }

    private void build() throws IOException {
        Path source = work.resolve("mpi.c");
        try (InputStream text = Objects.requireNonNull(Mpi.class.getResourceAsStream("mpi.c"))) {
            Files.write(source, text.readAllBytes());
        }
        Tools.run(List.of(
                Tools.require(named("mpicc")),
                "-O3",
                "-march=native",
                "-ffp-contract=off",
                "-o",
                "" + program,
                "" + source));
    }

    /** Open MPI takes the namespaces for two machines: it would bind both to one core, and not see that they share. */
    private List<String> acrossHosts(Network network, Orders orders) throws IOException {
        // In place of ssh. Each host needs its own folder for Open MPI's session.
        Path agent = work.resolve("mpi-agent");
        String entry = String.join(" ", Tools.join(network.entry(1), Tools.mortal(List.of())));
        Files.writeString(agent, "#!/bin/sh\nshift\nexport TMPDIR=\"$(mktemp -d)\"\nexec " + entry + " sh -c \"$*\"\n");
        if (!agent.toFile().setExecutable(true)) throw new IOException(agent + " cannot be made executable");
        boolean isCrowded = orders.size() > Runtime.getRuntime().availableProcessors();
        String hosts = network.address(0) + ":1," + network.address(1) + ":" + (orders.size() - 1);
        return Tools.join(
                Tools.words("--bind-to none --host " + hosts + " --mca mpi_yield_when_idle " + isCrowded
                        + " --mca rtc ^hwloc"),
                List.of("--mca", "plm_rsh_agent", agent.toString()));
    }
}
