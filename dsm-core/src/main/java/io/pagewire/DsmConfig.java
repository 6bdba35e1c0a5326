package io.pagewire;

import static io.pagewire.jvm.settings.Setting.wrong;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pagewire.jvm.Jobs;
import io.pagewire.jvm.settings.Secrets;
import io.pagewire.jvm.settings.Setting;
import io.pagewire.launcher.Environment;
import io.pagewire.launcher.Launch;
import io.pagewire.net.secure.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one node. Each is a builder method, a system property and an environment variable: {@link
 * Builder#failureTimeout} is also {@code dsm.failure.timeout} and {@code DSM_FAILURE_TIMEOUT}. Immutable.
 */
public final class DsmConfig {
    /** The largest number of nodes in a job. */
    public static final int MAX_NODES = 4096;

    /** The lowest port that is chosen for rank 0 where the user gives none. */
    public static final int FIRST_CHOSEN_PORT = 20_000;

    /** How many such ports there are. They end below those that systems hand out, which another node could be given. */
    public static final int CHOSEN_PORTS = 32_768 - FIRST_CHOSEN_PORT;

    /** Which of Netty's socket implementations to use. */
    public enum Io {
        /** Epoll where it is available, else NIO. */
        AUTO,
        /** Epoll, or fail. */
        EPOLL,
        /** The JDK's sockets. */
        NIO
    }

    /** The launchers whose variables can give a node its rank and the size of its job. */
    public enum Launcher {
        /** No launcher: the settings alone place the node. */
        NONE,
        /** Open MPI's {@code mpirun}. */
        OPEN_MPI,
        /** The {@code mpiexec} of MPICH or Intel MPI. */
        MPICH,
        /** A step that Slurm's {@code srun} started. */
        SLURM,
        /** PyTorch's {@code torchrun}. */
        TORCHRUN,
        /** A Kubernetes Indexed Job. */
        KUBERNETES
    }

    private final Map<Setting<?>, String> stated;
    private final Environment environment;
    private final Launch launch;
    private final int nodes;
    private final Optional<Integer> rank;
    private final Optional<InetSocketAddress> coordinator;
    private final Optional<InetSocketAddress> fabric;
    private final Optional<InetSocketAddress> bind;
    private final String job;
    private final Duration joinTimeout;
    private final Duration failureTimeout;
    private final Io io;
    private final int mtu;
    private final int receiveBufferBytes;
    private final Optional<Long> memoryBytes;
    private final Set<Adaptation> disabled;
    private final Optional<Secret> secret;

    private DsmConfig(Builder builder) {
        stated = Map.copyOf(builder.texts);
        environment = builder.environment;
        launch = Launch.of(stated, environment);
        Map<Setting<?>, String> texts = launch.settings();
        Optional<Integer> statedNodes = Setting.NODES.read(texts);
        nodes = statedNodes.orElse(1);
        rank = Setting.RANK.read(texts);
        coordinator = Setting.COORDINATOR.read(texts);
        fabric = Setting.FABRIC.read(texts);
        bind = Setting.BIND.read(texts);
        job = Setting.JOB.read(texts).orElse("");
        joinTimeout = Setting.JOIN_TIMEOUT.read(texts).orElse(Duration.ofSeconds(60));
        failureTimeout = Setting.FAILURE_TIMEOUT.read(texts).orElse(Duration.ofSeconds(10));
        io = Setting.IO.read(texts).orElse(Io.AUTO);
        mtu = Setting.MTU.read(texts).orElse(Setting.DEFAULT_MTU);
        receiveBufferBytes = Setting.RECEIVE_BUFFER.read(texts).orElse(Setting.DEFAULT_RECEIVE_BUFFER_BYTES);
        memoryBytes = Setting.MEMORY.read(texts);
        disabled = Setting.DISABLE.read(texts).orElse(Set.of());
        secret = Secrets.read(texts).map(builder::share);

        if (statedNodes.isEmpty() && (rank.isPresent() || coordinator.isPresent())) {
            throw wrong((rank.isPresent() ? Setting.RANK : Setting.COORDINATOR) + " is set, but " + Setting.NODES
                    + " is not: say how many nodes the job has");
        }
        if (nodes > 1 && coordinator.isEmpty()) {
            throw wrong(Setting.NODES + " is " + nodes + ", but " + Setting.COORDINATOR
                    + " is not set: give the host:port of rank 0");
        }
        if (rank.orElse(0) >= nodes) {
            throw wrong(Setting.RANK + " is " + rank.orElse(0) + ", but the ranks of " + nodes + " nodes end at "
                    + (nodes - 1));
        }
    }

    /**
     * Returns a builder with nothing set, which describes a cluster of one. It takes nothing from a launcher, but see
     * {@link #isAloneAmongRanks}.
     */
    public static Builder builder() {
        return new Builder(Environment.of(System.getenv())).launcher(Launcher.NONE);
    }

    /**
     * Returns a builder filled from this process's environment and, overriding that, its system properties. What they
     * and the builder's methods leave open about the node's place comes from the {@link Launcher} that started it.
     */
    public static Builder fromEnvironment() {
        return from(System.getenv(), System.getProperties());
    }

    /**
     * Returns the options that a JVM with a node should be started with, for code that launches one. Only {@code
     * --add-opens} is required; the others choose the faster socket and shorten the warm-up. They are
     * several hundred, so an {@code @argfile} suits them better than a command line.
     */
    public static List<String> jvmOptions() {
        try (InputStream file = Objects.requireNonNull(DsmConfig.class.getResourceAsStream("jvm.options"))) {
            return new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("-"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Builder from(Map<String, String> variables, Properties properties) {
        Secrets.refuseProperty(properties);
        Builder builder = new Builder(Environment.of(variables));
        for (Setting<?> setting : Setting.ALL) {
            setting.find(variables, properties).ifPresent(text -> builder.set(setting, text));
        }
        return builder;
    }

    /** Returns the secret alone from this process's environment, for a process that is no node. */
    public static Optional<Secret> secretFromEnvironment() {
        return Secrets.find(System.getenv(), System.getProperties());
    }

    /**
     * Sends the {@link #launcherNote} of each node that joins from this JVM to a listener, instead of the log. It is
     * for code that runs other people's programs.
     */
    public static void onLauncherNote(Consumer<String> listener) {
        Jobs.onLauncherNote(listener);
    }

    /** Returns a builder that starts from these settings. */
    public Builder toBuilder() {
        Builder builder = new Builder(environment);
        builder.texts.putAll(stated);
        return builder;
    }

    /** Returns the launcher that gave this node its rank. */
    public Launcher launcher() {
        return launch.launcher();
    }

    /** Returns a line that says what a launcher gave this node, or why the signs of one were ignored. */
    public Optional<String> launcherNote() {
        return launch.note();
    }

    /** Returns whether this is a cluster of one with no size stated, though a launcher started several ranks. */
    public boolean isAloneAmongRanks() {
        return launch.isAloneAmongRanks();
    }

    /** Returns the number of nodes. */
    public int nodes() {
        return nodes;
    }

    /** Returns this node's rank, or nothing if the coordinator is to choose one. */
    public OptionalInt rank() {
        return nodes == 1 ? OptionalInt.of(0) : rank.map(OptionalInt::of).orElse(OptionalInt.empty());
    }

    /** Returns the address of rank 0. A cluster of one needs none. */
    public Optional<InetSocketAddress> coordinator() {
        return coordinator;
    }

    /** Returns the address of the live fabric, if all datagrams are to pass through one. */
    public Optional<InetSocketAddress> fabric() {
        return fabric;
    }

    /** Returns where this node is to listen, if that is set. A host that was left out is empty, and a port is 0. */
    public Optional<InetSocketAddress> bind() {
        return bind;
    }

    /** Returns the job's name, which is empty unless set, or derived from a launcher's job id. */
    public String job() {
        return job;
    }

    /** Returns how long to wait for the cluster to form. */
    public Duration joinTimeout() {
        return joinTimeout;
    }

    /** Returns how long a node may be silent before it counts as lost. */
    public Duration failureTimeout() {
        return failureTimeout;
    }

    /** Returns which socket implementation to use. */
    public Io io() {
        return io;
    }

    /** Returns the upper bound on the IP packets that this node sends, in bytes. */
    public int mtu() {
        return mtu;
    }

    /** Returns the size of the socket buffer to ask the system for. */
    public int receiveBufferBytes() {
        return receiveBufferBytes;
    }

    /** Returns the budget for this node's pages and twins, or nothing if it follows from the machine's memory. */
    public OptionalLong memoryBytes() {
        return memoryBytes.map(OptionalLong::of).orElse(OptionalLong.empty());
    }

    /** Returns whether there is a secret. With one every datagram is sealed; without, the node stays on loopback. */
    public boolean hasSecret() {
        return secret.isPresent();
    }

    /** Returns the secret in the form that the runtime uses, from which its text cannot be had. */
    public Optional<Secret> secret() {
        return secret;
    }

    /** Returns whether an adaptation is on. */
    public boolean isEnabled(Adaptation adaptation) {
        return !disabled.contains(adaptation);
    }

    /** Collects settings. They are checked by {@link #build}. */
    public static final class Builder {
        private final Map<Setting<?>, String> texts = new HashMap<>();
        private final Environment environment;
        private @Nullable Secret lastSecret;

        private Builder(Environment environment) {
            this.environment = environment;
        }

        /** The nodes that one builder describes stretch a short secret once between them. */
        private Secret share(Secret read) {
            if (lastSecret == null || !lastSecret.isSameAs(read)) lastSecret = read;
            return lastSecret;
        }

        private Builder set(Setting<?> setting, Object value) {
            texts.put(setting, value.toString());
            return this;
        }

        /** Sets the number of nodes ({@code DSM_NODES}). */
        public Builder nodes(int nodes) {
            return set(Setting.NODES, nodes);
        }

        /** Sets this node's rank ({@code DSM_RANK}). Only rank 0 must say so; the others can be given theirs. */
        public Builder rank(int rank) {
            return set(Setting.RANK, rank);
        }

        /**
         * Sets where rank 0 listens, as {@code host:port} ({@code DSM_COORDINATOR}). Off loopback it takes a secret.
         */
        public Builder coordinator(String hostAndPort) {
            return set(Setting.COORDINATOR, hostAndPort);
        }

        /** Sets where this node listens: an address or interface, {@code :port}, or both ({@code DSM_BIND}). */
        public Builder bind(String hostAndPort) {
            return set(Setting.BIND, hostAndPort);
        }

        /** Sends all datagrams through the {@code dsm fabric serve} at {@code host:port} ({@code DSM_FABRIC}). */
        public Builder fabric(String hostAndPort) {
            return set(Setting.FABRIC, hostAndPort);
        }

        /** Sets the secret that all nodes share, of at least 8 characters ({@code DSM_SECRET}, but no property). */
        public Builder secret(String secret) {
            return set(Setting.SECRET, secret);
        }

        /** Names a file that holds the secret ({@code DSM_SECRET_FILE}). It is read by {@link #build}. */
        public Builder secretFile(Path file) {
            return set(Setting.SECRET_FILE, file);
        }

        /** Reads this launcher's variables only ({@code DSM_LAUNCHER}). By default the innermost one is found. */
        public Builder launcher(Launcher launcher) {
            return set(Setting.LAUNCHER, launcher);
        }

        /** Names the job ({@code DSM_JOB}). The coordinator refuses nodes that give another name. */
        public Builder job(String name) {
            return set(Setting.JOB, name);
        }

        /** Sets how long to wait for the cluster to form ({@code DSM_JOIN_TIMEOUT}); 60 seconds by default. */
        public Builder joinTimeout(Duration timeout) {
            return set(Setting.JOIN_TIMEOUT, timeout.toMillis() + "ms");
        }

        /** Sets how long a node may be silent ({@code DSM_FAILURE_TIMEOUT}); 10 seconds by default. */
        public Builder failureTimeout(Duration timeout) {
            return set(Setting.FAILURE_TIMEOUT, timeout.toMillis() + "ms");
        }

        /** Chooses the socket implementation ({@code DSM_IO}). */
        public Builder io(Io io) {
            return set(Setting.IO, io);
        }

        /** Bounds the IP packets that this node sends ({@code DSM_MTU}). Below that, it finds each path's MTU. */
        public Builder mtu(int bytes) {
            return set(Setting.MTU, bytes);
        }

        /** Sets the socket buffer to ask for ({@code DSM_RECEIVE_BUFFER}); 4 MiB by default. Less may be granted. */
        public Builder receiveBufferBytes(int bytes) {
            return set(Setting.RECEIVE_BUFFER, bytes);
        }

        /**
         * Sets the budget for this node's pages and twins ({@code DSM_MEMORY}, such as {@code 256m}). By default it is
         * the node's share of the memory that the container or machine has beside the Java heap.
         */
        public Builder memoryBytes(long bytes) {
            return set(Setting.MEMORY, bytes);
        }

        /** Switches these adaptations off, and all others on ({@code DSM_DISABLE}). Every node must name the same. */
        public Builder disable(Adaptation... adaptations) {
            return set(
                    Setting.DISABLE,
                    Stream.of(adaptations).map(Adaptation::name).collect(Collectors.joining(",")));
        }

        /**
         * Returns the settings.
         *
         * @throws DsmException if one is wrong, or they are partial
         */
        public DsmConfig build() {
            return new DsmConfig(this);
        }
    }
}
