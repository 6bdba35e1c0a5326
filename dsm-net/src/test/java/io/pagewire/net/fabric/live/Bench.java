package io.pagewire.net.fabric.live;

import io.pagewire.net.Host;
import io.pagewire.net.Peer;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.secure.Secret;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Simulation;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A router on host 0 of a simulation, and the jobs that use it. Each way to the router takes 10 µs. */
final class Bench {
    static final Profile ATM = Profile.load("treadmarks-atm", Map.of());
    static final long PATIENCE_NS = 10 * Peer.SECOND;
    static final long JOIN_TIMEOUT_NS = 60 * Peer.SECOND;

    final Simulation sim = new Simulation(1, Faults.NONE);
    final Host routerHost = sim.addHost();
    final InetSocketAddress address;
    final List<JobSummary> summaries = new ArrayList<>();
    final Router router;

    private int running;
    private long keys;

    Bench(Profile profile, int slowdown, Impairments impairments) {
        this(profile, slowdown, impairments, null);
    }

    Bench(Profile profile, int slowdown, Impairments impairments, @Nullable Secret secret) {
        if (secret != null) sim.seal(0, secret, 0);
        address = routerHost.port().address();
        router = new Router(routerHost.port(), profile, nodes -> slowdown, impairments, summaries::add);
        routerHost.start(router);
    }

    Bench() {
        this(ATM, 1, Impairments.NONE);
    }

    FabricHost attach(Host host, long job, int nodes, int rank) {
        return FabricHost.attach(
                host,
                address,
                new Applicant(job, nodes, rank, PATIENCE_NS),
                ++keys,
                JOIN_TIMEOUT_NS,
                (trouble, wasSeated) -> new IllegalStateException(trouble));
    }

    /** Gives a thread a new host. The router stops a second after the last such thread has ended. */
    void fork(Consumer<Host> body) {
        Host host = sim.addHost();
        running++;
        host.fork("node", () -> {
            body.accept(host);
            if (--running > 0) return;
            Peer.sleep(host, Peer.SECOND);
            stopRouter();
        });
    }

    void stopRouter() {
        routerHost.enter();
        router.stop();
        routerHost.exit();
    }

    /** Adds a job of reliable peers, which begin together and answer until all have ended. Returns them by rank. */
    Peer[] job(long job, int nodes, Consumer<Peer> program) {
        Peer[] peers = new Peer[nodes];
        int[] startedAndEnded = {0, 0};
        for (int each = 0; each < nodes; each++) {
            int rank = each;
            fork(host -> {
                FabricHost attached = attach(host, job, nodes, rank);
                peers[rank] = new Peer(attached, rank, nodes);
                attached.start(peers[rank]);
                startedAndEnded[0]++;
                while (startedAndEnded[0] < nodes) Peer.sleep(host, Peer.MS);
                attached.onJoined(rank);
                peers[rank].open(IntStream.range(0, nodes)
                        .mapToObj(member -> peers[member].host.port().address())
                        .toList());
                program.accept(peers[rank]);
                if (++startedAndEnded[1] == nodes) List.of(peers).forEach(Peer::finish);
            });
        }
        return peers;
    }

    Bench run() {
        sim.run(3600 * Peer.SECOND);
        return this;
    }
}
