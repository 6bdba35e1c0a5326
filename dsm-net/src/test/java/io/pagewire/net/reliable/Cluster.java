package io.pagewire.net.reliable;

import io.pagewire.net.Host;
import io.pagewire.net.Peer;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Simulation;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Simulated peers of one job. They keep answering until every one's program has ended. Failures name the seed. */
final class Cluster {
    final Simulation sim;
    final List<Peer> peers = new ArrayList<>();
    final List<InetSocketAddress> members = new ArrayList<>();

    /** When the last message of a transfer arrived. */
    long deliveredNs;

    private int endedCount;

    Cluster(long seed, int size, Faults faults) {
        this(seed, size, faults, true);
    }

    Cluster(long seed, int size, Faults faults, boolean multicast) {
        this(new Simulation(seed, faults), size, multicast);
    }

    Cluster(Simulation sim, int size, boolean multicast) {
        this.sim = sim;
        for (int rank = 0; rank < size; rank++) {
            Host host = sim.addHost();
            peers.add(new Peer(host, rank, size, multicast));
            members.add(host.port().address());
        }
    }

    Peer peer(int rank) {
        return peers.get(rank);
    }

    Cluster run(Consumer<Peer> program) {
        peers.forEach(peer -> peer.open(members));
        return runUnopened(program);
    }

    Cluster runUnopened(Consumer<Peer> program) {
        for (Peer peer : peers) {
            peer.host.start(peer);
            peer.host.fork("rank " + peer.rank, () -> {
                program.accept(peer);
                if (++endedCount == peers.size()) peers.forEach(Peer::finish);
            });
        }
        sim.run(600 * Peer.SECOND);
        return this;
    }

    /** Has every other peer send messages to the last one, until all are acknowledged. */
    Cluster transfer(int count, int length) {
        int last = peers.size() - 1;
        return run(peer -> {
            if (peer.rank == last) {
                peer.awaitMessages(count * last);
                deliveredNs = sim.nowNs();
                return;
            }
            for (int i = 0; i < count; i++) peer.send(last, length);
            peer.awaitAcknowledged();
        });
    }

    /** Runs a program on rank 0 alone. The others only receive, and must have found nothing wrong. */
    Cluster lead(Consumer<Peer> program) {
        run(peer -> {
            if (peer.rank == 0) program.accept(peer);
        });
        for (Peer peer : peers) {
            if (!peer.errors.isEmpty()) throw new AssertionError("rank " + peer.rank + " failed", peer.errors.get(0));
        }
        return this;
    }

    long total(ToLongFunction<TransportCounts> count) {
        return peers.stream()
                .map(peer -> peer.transport.counts())
                .mapToLong(count)
                .sum();
    }
}
