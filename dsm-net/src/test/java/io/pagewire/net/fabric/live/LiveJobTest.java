package io.pagewire.net.fabric.live;

import static io.pagewire.net.Peer.MS;
import static io.pagewire.net.Peer.SECOND;
import static io.pagewire.net.fabric.live.Bench.ATM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.net.Host;
import io.pagewire.net.Peer;
import io.pagewire.net.fabric.Profile;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs of reliable peers through a router, in simulated time. */
class LiveJobTest {
    private static void exchange(Peer peer, int nodes, int messages, int bytes) {
        for (int i = 0; i < messages; i++) peer.send((peer.rank + 1) % nodes, bytes);
        peer.awaitMessages(messages);
        peer.awaitAcknowledged();
    }

    private static void awaitError(Peer peer) {
        peer.owning(() -> peer.host.await(peer.host::isStopped));
    }

    private static RouterCounts impaired(long seed) {
        Bench bench = new Bench(ATM, 1, new Impairments(0.1, 0.05, 0.2, seed));
        Peer[] peers = bench.job(1, 3, peer -> exchange(peer, 3, 400, 3000));
        JobSummary summary = bench.run().summaries.get(0);
        assertThat(peers)
                .allMatch(
                        peer -> peer.received == 400 && peer.transport.counts().resends() > 0);
        assertThat(summary.timing().lateness().isKept())
                .as("injected faults are no lateness")
                .isTrue();
        return summary.counts();
    }

    @Test
    void injectsFaultsAtTheirRatesAndRepeatsThemFromTheSeed() {
        RouterCounts counts = impaired(7);

        double carried = (double) (counts.forwarded - counts.duplicated + counts.lost);
        assertThat(counts.lost / carried).isBetween(0.07, 0.13);
        assertThat(counts.duplicated / carried).isBetween(0.03, 0.07);
        assertThat(counts.reordered / carried).isBetween(0.16, 0.24);
        assertThat(impaired(7)).hasToString(counts.toString());
        assertThat(impaired(8).toString()).isNotEqualTo(counts.toString());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"brazos, 1, true", "sesame, 200, true", "shrimp, 100, false"})
    void multicastsWhereTheProfileDoes(String name, int slowdown, boolean multicasts) {
        Bench bench = new Bench(Profile.load(name, Map.of()), slowdown, Impairments.NONE);
        Peer[] peers = bench.job(1, 4, peer -> {
            if (peer.rank == 0) peer.multicast(3, 10, 6000);
            else peer.awaitMessages(10);
        });
        RouterCounts counts = bench.run().summaries.get(0).counts();

        long sent = peers[0].transport.counts().multicastDatagrams();
        assertThat(sent >= 10).isEqualTo(multicasts);
        assertThat(counts.multicast).isEqualTo(3 * sent);
        assertThat(peers[0].transport.counts().repairs()).isZero();
    }

    @Test
    void aBusyNodeAcknowledgesAWholeBatchAtOnce() {
        Bench bench = new Bench();
        Peer[] peers = bench.job(1, 2, peer -> {
            peer.owning(() -> {
                for (int i = 0; i < 400; i++) peer.queue(1 - peer.rank, 8000);
            });
            peer.awaitMessages(400);
            peer.awaitAcknowledged();
        });
        bench.run();

        assertThat(peers[0].transport.counts().datagrams()).isBetween(400L, 440L);
    }

    @Test
    void aGreatSlowdownSetsOffNoTimer() {
        Bench bench = new Bench(ATM, 1000, Impairments.NONE);
        Peer[] peers = bench.job(1, 2, peer -> exchange(peer, 2, 20, 5000));

        assertThat(bench.run().summaries.get(0).ending()).isEqualTo("all nodes have left");
        assertThat(peers).allMatch(peer -> peer.transport.counts().resends() == 0 && peer.errors.isEmpty());
    }

    private static long resendsWithinAModelledSecond(int slowdown) {
        Bench bench = new Bench(Profile.load("ethernet-100g", Map.of()), slowdown, new Impairments(1, 0, 0, 1));
        Peer[] peers = bench.job(1, 2, peer -> {
            if (peer.rank == 0) peer.send(1, 100);
            peer.sleep(slowdown * SECOND);
        });
        bench.run();
        return peers[0].transport.counts().resends();
    }

    @Test
    void timersAreSlowedAsMuchAsTheNetwork() {
        assertThat(resendsWithinAModelledSecond(20)).isPositive().isEqualTo(resendsWithinAModelledSecond(1));
    }

    @Test
    void timersSpeedUpAgainOnceANodeHasLeft() {
        Bench bench = new Bench(Profile.load("origin2000", Map.of()), 200, Impairments.NONE);
        Peer[] peers = bench.job(1, 2, peer -> {
            if (peer.rank == 1) peer.finish();
            peer.sleep(SECOND);
            if (peer.rank == 0) peer.send(1, 100);
            peer.sleep(SECOND);
        });
        bench.run();

        assertThat(peers[0].transport.counts().resends()).isGreaterThan(2);
    }

    @Test
    void servesOneJobAfterAnother() {
        Bench bench = new Bench();
        bench.job(1, 2, peer -> exchange(peer, 2, 300, 3000));
        bench.job(2, 3, peer -> exchange(peer, 3, 5, 100));

        assertThat(bench.run().summaries).extracting(JobSummary::nodes).containsExactlyInAnyOrder(2, 3);
        assertThat(bench.summaries).allMatch(summary -> summary.ending().equals("all nodes have left"));
    }

    @Test
    void aJobThatWaitsTooLongIsToldWhy() {
        Bench bench = new Bench();
        bench.job(1, 2, peer -> peer.sleep(70 * SECOND));
        bench.fork(host -> {
            Peer.sleep(host, SECOND);
            assertThatThrownBy(() -> bench.attach(host, 1, 2, 0))
                    .hasMessageEndingWith("has not taken this node within 60.0 s: it serves another job, of 2 nodes");
        });

        assertThat(bench.run().summaries).hasSize(1);
    }

    @Test
    void anAbsentFabricIsNamedAndTheHostStops() {
        Bench bench = new Bench();
        bench.stopRouter();
        bench.fork(host -> {
            assertThatThrownBy(() -> bench.attach(host, 1, 2, 0))
                    .hasMessageContainingAll("the fabric at", "does not answer", "10.0 s");
            assertThat(host.isStopped()).isTrue();
        });
        bench.run();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({"crash, 'is lost: nothing has come from it for 5.0 s'", "stop, 'ended the job: it was stopped'"})
    void nodesAreToldWhenTheFabricGoes(String how, String message) {
        Bench bench = new Bench();
        Peer[] peers = bench.job(1, 2, peer -> {
            peer.sleep(SECOND);
            if (how.equals("crash")) bench.sim.crash(0);
            else bench.stopRouter();
            awaitError(peer);
        });
        bench.run();

        for (Peer peer : peers) assertThat(peer.errors.get(0)).hasMessageContaining(message);
    }

    @Test
    void aLostNodeIsNamedInRealTimeWhateverTheSlowdownAndFreesTheFabric() {
        Bench bench = new Bench(ATM, 1000, Impairments.NONE);
        long[] noticedNs = new long[2];
        Peer[] peers = bench.job(1, 2, peer -> {
            peer.sleep(SECOND);
            bench.sim.crash(2);
            awaitError(peer);
            noticedNs[peer.rank] = bench.sim.nowNs();
        });
        bench.fork(host -> {
            Peer.sleep(host, 2 * SECOND);
            new Loner(bench, host, 1, 0).leave();
        });

        assertThat(bench.run().summaries).extracting(JobSummary::nodes).containsExactly(2, 1);
        assertThat(peers[0].errors.get(0)).hasMessageContaining("rank 1 is lost");
        assertThat(noticedNs[0]).isBetween(10 * SECOND, 12 * SECOND);
    }

    @Test
    void aPauseOfEverybodyIsNobodysDeath() {
        Bench bench = new Bench();
        Peer[] peers = bench.job(1, 2, peer -> {
            peer.sleep(SECOND);
            for (int host = 0; host < 3 && peer.rank == 0; host++) bench.sim.pause(host, 100 * SECOND);
            peer.sleep(200 * SECOND);
            exchange(peer, 2, 1, 10);
        });

        assertThat(bench.run().summaries.get(0).ending()).isEqualTo("all nodes have left");
        assertThat(peers).allMatch(peer -> peer.received == 1);
    }

    @Test
    void refusesATakenRankAndAJobThatIsTooLargeButSeatsASuccessor() {
        Bench bench = new Bench();
        Host second = bench.sim.addHost();
        Host huge = bench.sim.addHost();
        Host successor = bench.sim.addHost();
        bench.fork(host -> {
            Loner first = new Loner(bench, host, 3, 1);
            assertThatThrownBy(() -> bench.attach(second, 1, 3, 1)).hasMessageEndingWith("rank 1 is taken");
            assertThatThrownBy(() -> bench.attach(huge, 2, ATM.maxNodes() + 1, 0))
                    .hasMessageContainingAll("refused this node", "treadmarks-atm");
            bench.sim.crash(4);
            Peer.sleep(host, 700 * MS);
            new Loner(bench, successor, 3, 1).leave();
            first.leave();
        });

        assertThat(bench.run().summaries).hasSize(1);
    }

    /** A node that only holds a seat. */
    private static final class Loner {
        private final Peer peer;

        Loner(Bench bench, Host host, int nodes, int rank) {
            peer = new Peer(bench.attach(host, 1, nodes, rank), rank, nodes);
            peer.host.start(peer);
        }

        void leave() {
            peer.finish();
        }
    }
}
