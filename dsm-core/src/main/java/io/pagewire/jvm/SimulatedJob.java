package io.pagewire.jvm;

import io.pagewire.Adaptation;
import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.LocalCluster.Program;
import io.pagewire.membership.Whereabouts;
import io.pagewire.net.Host;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.sim.ComputeClock;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Simulation;
import io.pagewire.node.Node;
import io.pagewire.node.Tuning;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.agrona.LangUtil;
import org.jspecify.annotations.Nullable;

/** Real nodes in a {@link Simulation}. Rank {@code r} runs on host {@code r}. */
public final class SimulatedJob {
    /** The same on every machine, so that a seed repeats a run anywhere. */
    private static final long DEFAULT_MEMORY_BYTES = 1L << 32;

    /** A modelled node may compute for hours before it joins, and none is ever lost on the way. */
    private static final Duration MODELLED_JOIN_TIMEOUT = Duration.ofDays(10);

    private final Simulation simulation;
    private final UnaryOperator<DsmConfig> adaptation;
    private final List<Host> hosts;
    private final long[] nonces;
    private final @Nullable Node[] nodes;
    private Tuning tuning;
    private int joining;

    /** A modelled machine has no cipher, so a secret in the environment must not change its figures. */
    private boolean isSealable;

    private SimulatedJob(Simulation simulation, long seed, int size, UnaryOperator<DsmConfig> adaptation) {
        this.simulation = simulation;
        this.adaptation = adaptation;
        hosts = Stream.generate(simulation::addHost).limit(size).toList();
        nonces = new SplittableRandom(seed).longs(size).toArray();
        nodes = new Node[size];
        tuning = defaultTuning(size);
    }

    /** Returns a job on a network with faults, where computing takes no time. */
    public static SimulatedJob withFaults(long seed, int size, Faults faults) {
        SimulatedJob job = new SimulatedJob(new Simulation(seed, faults), seed, size, config -> config);
        job.isSealable = true;
        return job;
    }

    /** Returns a job on a modelled machine. */
    public static SimulatedJob on(Profile profile, long seed, int size, ComputeClock clock) {
        return new SimulatedJob(
                new Simulation(seed, profile, size, clock), seed, size, config -> adaptTo(profile, config));
    }

    private static DsmConfig adaptTo(Profile profile, DsmConfig config) {
        Adaptation[] disabled = Stream.of(Adaptation.values())
                .filter(each -> !config.isEnabled(each) || (each == Adaptation.MULTICAST && !profile.multicasts()))
                .toArray(Adaptation[]::new);
        return config.toBuilder()
                .joinTimeout(MODELLED_JOIN_TIMEOUT)
                .disable(disabled)
                .build();
    }

    public static Tuning defaultTuning(int size) {
        return Tuning.forNodes(size, () -> DEFAULT_MEMORY_BYTES);
    }

    public void setTuning(Tuning newTuning) {
        tuning = newTuning;
    }

    public Simulation simulation() {
        return simulation;
    }

    public Host host(int rank) {
        return hosts.get(rank);
    }

    /** Returns the node of a rank, once that has joined. */
    Optional<Node> node(int rank) {
        return Optional.ofNullable(nodes[rank]);
    }

    /** Joins as the rank of the calling thread. The settings' node count, rank and coordinator are replaced. */
    Node join(DsmConfig.Builder settings) {
        int rank = simulation.hostOfCaller();
        if (nodes[rank] != null) {
            throw new DsmException(
                    DsmException.Reason.SETTINGS, rank, "a simulated node joins one job, and this is its second");
        }
        DsmConfig config = adaptation.apply(settings.nodes(hosts.size())
                .rank(rank)
                .coordinator("simulated:1")
                .build());
        if (isSealable) config.secret().ifPresent(secret -> simulation.seal(rank, secret, nonces[rank]));
        joining++;
        try {
            Node node = Node.join(
                    host(rank), config, tuning, Whereabouts.at(host(0).port().address()), nonces[rank]);
            nodes[rank] = node;
            simulation.chargeFor(rank, node::workCycles);
            return node;
        } finally {
            joining--;
        }
    }

    /** Says whether {@link io.pagewire.Dsm#join}, on any thread of this JVM, joins this job instead of a real one. */
    public void standIn(boolean isStandingIn) {
        Jobs.standIn = isStandingIn ? this : null;
    }

    /** Returns whether any node waits for others to join. */
    public boolean isForming() {
        return joining > 0;
    }

    /** Ends the job on behalf of a rank, if that has joined. */
    public void abort(int rank, Throwable cause) {
        node(rank).ifPresent(node -> node.abort(cause));
    }

    /** Closes a rank's node and waits until the job has ended there. Returns false if the rank never joined. */
    public boolean leave(int rank) {
        node(rank).ifPresent(node -> {
            node.close();
            node.awaitStop();
        });
        return node(rank).isPresent();
    }

    /**
     * Runs a program on every node, and closes each afterwards. See {@link Simulation#run} for what is thrown.
     *
     * @return the failure of each node whose job ended with one
     */
    public List<DsmException> run(DsmConfig.Builder settings, long limitNs, Program program) {
        List<DsmException> failures = new ArrayList<>();
        for (int rank = 0; rank < hosts.size(); rank++) {
            host(rank).fork("rank-" + rank, () -> {
                Node node = join(settings);
                try {
                    program.run(node);
                } catch (Exception e) {
                    LangUtil.rethrowUnchecked(e);
                }
                leave(node.rank());
                Optional.ofNullable(node.failure()).ifPresent(failures::add);
            });
        }
        simulation.run(limitNs);
        return failures;
    }
}
