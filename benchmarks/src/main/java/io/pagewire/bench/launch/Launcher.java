package io.pagewire.bench.launch;

import io.pagewire.bench.ranks.Link;
import io.pagewire.bench.ranks.Orders;
import io.pagewire.net.secure.Secret;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.agrona.IoUtil;

/** Runs a system's processes in new namespaces. Only one thread may call it, and must outlive them. */
public final class Launcher implements AutoCloseable {
    /** Every port of a new namespace is free. */
    private static final int COORDINATOR_PORT = 7400;

    private static final long SPARE_SECONDS = 120;

    private final LaunchOptions options;
    private final Path work = Files.createTempDirectory("pagewire-bench");
    private final Jvms jvms;
    private final Mpi mpi = new Mpi(work);

    /**
     * What one launch is to do.
     *
     * @param settings variables for Pagewire's nodes
     */
    public record Plan(
            int processes,
            Link link,
            Map<String, String> settings,
            double warmUpSeconds,
            double seconds,
            List<String> tasks) {}

    public Launcher(LaunchOptions options) throws IOException {
        this.options = options;
        jvms = new Jvms(options, work);
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Returns the folder that holds the command's jar. */
    public static Path home() {
        Path first = Path.of(System.getProperty("java.class.path").split(File.pathSeparator, -1)[0]);
        return first.toAbsolutePath().resolveSibling("");
    }

    /** Returns what to do about a system that is not installed, or nothing if it is. */
    public Optional<String> lack(Contender system) {
        if (system == Contender.MPI) {
            return Mpi.isInstalled() ? Optional.empty() : Optional.of("install openmpi-bin and libopenmpi-dev");
        }
        return jvms.has(system) ? Optional.empty() : Optional.of("build with -Ppeers");
    }

    /** Runs workloads, or with none only starts, and returns the costs by name. */
    public Map<String, Double> run(Contender system, Plan plan) throws IOException {
        List<String> flags = List.of();
        if (plan.tasks().isEmpty() && system.sharesClassData()) {
            Path archive = work.resolve(system + ".jsa");
            if (!Files.exists(archive)) {
                // Each rank loads some classes of its own, but they can share only one archive.
                run(
                        system,
                        plan,
                        Jvms.mainOf(system),
                        rank -> rank == 0
                                ? List.of("-XX:ArchiveClassesAtExit=" + archive, "-Xlog:cds*=off")
                                : List.of());
            }
            // With this, a JVM that cannot use the archive fails, and is not measured without it.
            flags = List.of("-XX:SharedArchiveFile=" + archive, "-Xshare:on");
        }
        List<String> chosen = flags;
        return run(system, plan, system == Contender.MPI ? "" : Jvms.mainOf(system), rank -> chosen);
    }

    /** Runs another main class on Pagewire's nodes. */
    public Map<String, Double> run(Class<?> main, Plan plan) throws IOException {
        return run(Contender.PAGEWIRE, plan, main.getName(), rank -> List.of());
    }

    private Map<String, Double> run(Contender system, Plan plan, String main, IntFunction<List<String>> flags)
            throws IOException {
        try (Network network = new Network(plan.link())) {
            List<String> hosts = IntStream.range(0, plan.processes())
                    .mapToObj(network::address)
                    .toList();
            Orders orders = new Orders(0, hosts, options.scale(), plan.warmUpSeconds(), plan.seconds(), plan.tasks());
            Map<String, String> variables = variables(network, plan);
            List<ProcessBuilder> builders = new ArrayList<>();
            int processes = system == Contender.MPI || system == Contender.THREADS ? 1 : plan.processes();
            for (int rank = 0; rank < processes; rank++) {
                List<String> command = system == Contender.MPI
                        ? mpi.command(network, orders)
                        : Tools.join(
                                jvms.command(system, plan.tasks().isEmpty(), flags.apply(rank)),
                                Tools.join(List.of(main), orders.argumentsOf(rank)));
                ProcessBuilder builder = new ProcessBuilder(Tools.join(network.entry(rank), Tools.mortal(command)));
                // A secret or a setting that the shell happens to export would change the figures unseen.
                builder.environment()
                        .keySet()
                        .removeIf(name -> name.startsWith("DSM_") || name.startsWith("OMPI_MCA_"));
                builder.environment().putAll(variables);
                builder.environment().put("DSM_RANK", "" + rank);
                builders.add(builder);
            }
            return launch(system, builders, limitOf(plan));
        }
    }

    private Map<String, String> variables(Network network, Plan plan) {
        Map<String, String> variables = new HashMap<>(plan.settings());
        variables.put("TMPDIR", work.toString());
        variables.put("DSM_NODES", "" + plan.processes());
        variables.put("DSM_COORDINATOR", network.address(0) + ":" + COORDINATOR_PORT);
        if (!network.isOneHost()) variables.put("DSM_SECRET", Secret.generate());
        return variables;
    }

    private static Duration limitOf(Plan plan) {
        double plannedSeconds = plan.tasks().size() * (plan.warmUpSeconds() + plan.seconds());
        return Duration.ofSeconds(SPARE_SECONDS + (long) (4 * plannedSeconds));
    }

    private static Map<String, Double> launch(Contender system, List<ProcessBuilder> builders, Duration limit)
            throws IOException {
        try (Launch launch = new Launch(system.toString())) {
            for (ProcessBuilder builder : builders) launch.start(builder);
            Map<String, Double> costs = launch.await(limit);
            if (system.exitsByItself()) launch.awaitExit();
            return costs;
        }
    }

    @Override
    public synchronized void close() {
        IoUtil.delete(work.toFile(), true);
    }
}
