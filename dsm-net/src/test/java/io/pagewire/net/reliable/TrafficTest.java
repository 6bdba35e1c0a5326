package io.pagewire.net.reliable;

import static io.pagewire.net.Peer.MS;
import static io.pagewire.net.Peer.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.Peer;
import io.pagewire.net.Scheduler;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.sim.Faults;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How many datagrams each pattern takes, and how each kind of loss is repaired. */
class TrafficTest {
    private static final long SEED = 1;
    private static final int ROUNDS = 500;

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void shouldSendOneDatagramEachWayForABarrier(long seed) {
        Cluster cluster = new Cluster(seed, 2, Faults.NONE).run(peer -> {
            for (int round = 1; round <= ROUNDS; round++) {
                peer.sleep(round % 3 * MS);
                exchange(peer, round);
            }
        });
        assertThat(cluster.total(TransportCounts::datagrams)).isEqualTo(2 * ROUNDS);
    }

    @ParameterizedTest(name = "replies of {0} bytes")
    @ValueSource(ints = {0, 4200, 60_000})
    void shouldSendOneDatagramEachWayForARequest(int replyBytes) {
        Cluster cluster = new Cluster(SEED, 2, Faults.NONE);
        Peer server = cluster.peer(1);
        server.onMessage = () -> server.queue(0, replyBytes);
        cluster.run(peer -> {
            for (int round = 1; peer.rank == 0 && round <= ROUNDS; round++) exchange(peer, round);
        });
        assertThat(cluster.total(TransportCounts::datagrams)).isEqualTo(2 * ROUNDS);
    }

    @Test
    void shouldCoalesceMessagesAndServeMembersInTheOrderFirstSentTo() {
        Cluster cluster = new Cluster(SEED, 4, Faults.NONE);
        List<Integer> order = new ArrayList<>();
        for (Peer peer : cluster.peers) peer.onMessage = () -> order.add(peer.rank);
        cluster.run(peer -> {
            if (peer.rank != 0) {
                peer.awaitMessages(2);
                return;
            }
            peer.owning(() -> {
                peer.transport.ping(2);
                for (int to : new int[] {3, 1, 2, 2, 1, 3}) peer.queue(to, 100);
            });
        });
        assertThat(order).containsExactly(3, 3, 1, 1, 2, 2);
        assertThat(cluster.total(TransportCounts::datagrams)).isEqualTo(3);
    }

    @ParameterizedTest(name = "{0} bytes")
    @ValueSource(ints = {10, 50_000})
    void shouldRecoverALostLastDatagram(int length) {
        Cluster cluster = new Cluster(SEED, 2, Faults.NONE);
        cluster.sim.dropNext(0, 1);
        cluster.transfer(1, length);
        assertThat(cluster.total(TransportCounts::resends)).isOne();
    }

    @Test
    void shouldNotDeliverTwiceWhenTheAcknowledgementIsLost() {
        Cluster cluster = new Cluster(SEED, 2, Faults.NONE);
        cluster.sim.dropNext(1, 0);
        cluster.transfer(1, 10);
        assertThat(cluster.peer(1).received).isOne();
        assertThat(cluster.peer(1).transport.counts().stale()).isOne();
    }

    @Test
    void shouldResendOnlyTheGapAndWithoutATimeout() {
        Cluster cluster = new Cluster(SEED, 2, Faults.NONE.maxDatagramBytes(1400));
        cluster.sim.dropNext(0, 1);
        cluster.transfer(1, 20_000);
        assertThat(cluster.total(TransportCounts::resends)).isOne();
        assertThat(cluster.deliveredNs).isLessThan(LinkReceiver.ACK_DELAY_NS / 10);
    }

    @ParameterizedTest(name = "{0} bytes")
    @ValueSource(ints = {16, 500_000})
    void shouldNotResendToAPeerThatIsBrieflyOffItsCore(int length) {
        Cluster cluster = new Cluster(SEED, 2, Faults.NONE);
        cluster.run(peer -> {
            for (int round = 1; round <= 40; round++) {
                if (round % 5 == peer.rank) cluster.sim.pause(1 - peer.rank, 8 * MS);
                peer.send(1 - peer.rank, length);
                peer.awaitMessages(round);
            }
        });
        assertThat(cluster.total(TransportCounts::resends)).isZero();
    }

    @Test
    void shouldKeepTryingOftenHoweverLongTheSilence() {
        Cluster cluster = new Cluster(SEED, 2, Faults.NONE);
        cluster.sim.crash(1);
        cluster.run(peer -> {
            peer.send(1 - peer.rank, 10);
            peer.sleep(10 * SECOND);
        });
        assertThat(cluster.peer(0).transport.counts().datagrams()).isBetween(40L, 80L);
        assertThat(cluster.peer(0).transport.lastHeardNs(1)).isZero();
    }

    @Test
    void shouldKeepDatagramsThatComeBeforeOpen() {
        Cluster cluster = new Cluster(SEED, 2, Faults.NONE);
        cluster.runUnopened(peer -> {
            peer.sleep(peer.rank * MS);
            peer.open(cluster.members);
            exchange(peer, 1);
        });
        assertThat(cluster.total(TransportCounts::datagrams)).isEqualTo(2);
    }

    @Test
    void shouldPingAndAcknowledgeOnDemandAndThenRest() {
        Cluster cluster = new Cluster(SEED, 2, Faults.NONE);
        Peer receiver = cluster.peer(1);
        receiver.onMessage = receiver.transport::acknowledgeNow;
        cluster.run(peer -> {
            if (peer.rank == 1) return;
            peer.send(1, 10);
            peer.awaitAcknowledged();
            assertThat(cluster.sim.nowNs()).isLessThan(MS);
            peer.sleep(SECOND);
            peer.owning(() -> peer.transport.ping(1));
            peer.sleep(SECOND);
        });
        assertThat(receiver.transport.lastHeardNs(0)).isGreaterThan(SECOND);
        assertThat(cluster.total(TransportCounts::datagrams)).isEqualTo(3);
        assertThat(receiver.transport.poll(cluster.sim.nowNs())).isEqualTo(Scheduler.FOREVER);
    }

    private static void exchange(Peer peer, int round) {
        peer.send(1 - peer.rank, 16);
        peer.awaitMessages(round);
    }
}
