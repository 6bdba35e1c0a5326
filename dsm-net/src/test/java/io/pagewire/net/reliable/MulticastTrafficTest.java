package io.pagewire.net.reliable;

import static io.pagewire.net.Peer.MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.net.Peer;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Multicast;
import java.util.BitSet;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What multicast saves, where it is not used, and what a bad receiver costs. */
class MulticastTrafficTest {
    static final Faults ETHERNET = Faults.NONE.maxDatagramBytes(1472);
    static final int LENGTH = 60_000;

    private static final long SEED = 1;

    @ParameterizedTest(name = "datagrams of {0}, a buffer of {1}")
    @CsvSource({"1472, 212992", "1472, 4194304", "65507, 212992", "65507, 4194304"})
    void shouldSendABurstOnceAndOverrunNoBuffer(int datagramBytes, int bufferBytes) {
        Faults faults = Faults.NONE.maxDatagramBytes(datagramBytes).receiveBufferBytes(bufferBytes);
        Cluster cluster = new Cluster(SEED, 8, faults).lead(peer -> peer.multicast(7, 100, LENGTH));
        assertThat(cluster.peers.subList(1, 8)).allMatch(peer -> peer.received == 100);
        assertThat(cluster.peer(0).transport.counts().bytes()).isBetween(100L * LENGTH, 120L * LENGTH);
        assertThat(cluster.total(TransportCounts::resends)).isZero();
    }

    @Test
    void shouldOverrunNoBufferWhenAllMulticastAtOnce() {
        Cluster cluster = new Cluster(SEED, 8, ETHERNET.receiveBufferBytes(CreditPool.USUAL_BUFFER_BYTES));
        cluster.run(peer -> {
            BitSet others = new BitSet();
            others.set(0, 8);
            others.clear(peer.rank);
            for (int i = 0; i < 10; i++) peer.owning(() -> peer.queue(others, LENGTH));
            peer.awaitMessages(70);
        });
        assertThat(cluster.total(TransportCounts::resends)).isZero();
        assertThat(cluster.total(TransportCounts::bytes)).isLessThan(8 * 70 * LENGTH / 3);
    }

    @Test
    void shouldSplitAnAudienceThatOneHeaderCannotHold() {
        Cluster cluster = new Cluster(SEED, 200, ETHERNET).lead(peer -> peer.multicast(199, 2, LENGTH));
        assertThat(cluster.peers.subList(1, 200)).allMatch(peer -> peer.received == 2);
        assertThat(cluster.peer(0).transport.counts().bytes()).isLessThan(199 * 2 * LENGTH / 10);
    }

    @ParameterizedTest(name = "{1} of {0}, {2} bytes, enabled: {3}")
    @CsvSource({"65, 2, 60000, true", "2, 1, 60000, true", "8, 1, 60000, true", "8, 7, 500, true", "8, 7, 60000, false"
    })
    void shouldSendExactlyAsUnicastWhereMulticastDoesNotPay(int size, int receivers, int length, boolean isEnabled) {
        Cluster shared =
                new Cluster(SEED, size, ETHERNET, isEnabled).lead(peer -> peer.multicast(receivers, 1, length));
        Cluster single = new Cluster(SEED, size, ETHERNET).lead(peer -> {
            peer.owning(() -> Peer.ranksUpTo(receivers).stream().forEach(to -> peer.queue(to, length)));
            peer.awaitAcknowledged();
        });
        assertThat(shared.sim.fingerprint()).isEqualTo(single.sim.fingerprint());
        assertThat(shared.peer(0).transport.multicastsTo(receivers)).isEqualTo(length < GroupSender.MIN_MESSAGE_BYTES);
    }

    @Test
    void shouldCountEachCopyAsUnacknowledgedAndRefuseAWrongMemberFirst() {
        new Cluster(SEED, 8, ETHERNET)
                .lead(peer -> peer.owning(() -> {
                    UnsafeBuffer message = new UnsafeBuffer(new byte[LENGTH]);
                    assertThatThrownBy(() -> peer.transport.multicast(Peer.ranksUpTo(8), message, 0, LENGTH))
                            .hasMessageContaining("8 is not a peer");
                    peer.queue(Peer.ranksUpTo(7), LENGTH);
                    assertThat(peer.transport.unacknowledgedBytes()).isEqualTo(7L * (LENGTH + Integer.BYTES));
                }));
    }

    @ParameterizedTest(name = "{0} bytes")
    @ValueSource(ints = {4000, LENGTH})
    void shouldRepairOneLossForOneReceiver(int length) {
        Cluster cluster = new Cluster(SEED, 8, Faults.NONE);
        cluster.lead(peer -> {
            peer.multicast(7, 1, length);
            cluster.sim.dropNext(0, 3);
            peer.multicast(7, 1, length);
        });
        assertThat(cluster.peer(3).received).isEqualTo(2);
        assertThat(cluster.total(TransportCounts::repairs)).isOne();
        assertThat(cluster.total(TransportCounts::resends)).isOne();
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void shouldSpendNoMoreOnASlowLossyReceiverThanUnicastWould(long seed) {
        Faults bad = ETHERNET.loss(0.3).delay(2 * MS, 5 * MS);
        Cluster healthy = new Cluster(seed, 8, ETHERNET).lead(peer -> peer.multicast(7, 51, LENGTH));
        Cluster alone = new Cluster(seed, 8, ETHERNET);
        alone.sim.setFaults(1, bad);
        alone.lead(peer -> peer.multicast(1, 50, LENGTH));
        Cluster mixed = new Cluster(seed, 8, ETHERNET);
        int[] slowReceived = {0};
        mixed.peer(7).onMessage = () -> slowReceived[0] = mixed.peer(1).received;
        mixed.lead(peer -> {
            peer.multicast(7, 1, LENGTH);
            mixed.sim.setFaults(1, bad);
            peer.multicast(7, 50, LENGTH);
        });

        assertThat(bytesSent(mixed)).isLessThan(bytesSent(healthy) + bytesSent(alone));
        assertThat(mixed.total(TransportCounts::repairs)).isPositive();
        assertThat(mixed.peers.subList(2, 8))
                .allMatch(peer -> peer.transport.counts().stale() == 0);
        assertThat(slowReceived[0])
                .as("what the slow one had when the others had all")
                .isLessThan(25);
    }

    @Test
    void shouldGoOnWithoutAReceiverThatIsCutOffAndTakeItBackLater() {
        Cluster cluster = new Cluster(SEED, 8, ETHERNET);
        cluster.lead(peer -> {
            peer.multicast(7, 1, LENGTH);
            cluster.sim.hold(0, 1);
            for (int i = 0; i < 20; i++) peer.owning(() -> peer.queue(Peer.ranksUpTo(7), LENGTH));
            peer.sleep(2 * Patience.FULL_NS);
            assertThat(cluster.peer(1).received).isOne();
            assertThat(cluster.peers.subList(2, 8)).allMatch(other -> other.received == 21);
            cluster.sim.release(0, 1);
            peer.awaitAcknowledged();
            long beforeBytes = bytesSent(cluster);
            peer.multicast(7, 20, LENGTH);
            assertThat(bytesSent(cluster) - beforeBytes).isLessThan(24L * LENGTH);
        });
        assertThat(cluster.peer(1).received).isEqualTo(41);
    }

    @Test
    void shouldServeTheLivingWhenMostReceiversHaveCrashed() {
        Cluster cluster = new Cluster(SEED, 8, ETHERNET);
        for (int rank = 2; rank < 8; rank++) cluster.sim.crash(rank);
        cluster.run(peer -> {
            for (int i = 0; peer.rank == 0 && i < 20; i++) peer.owning(() -> peer.queue(Peer.ranksUpTo(7), LENGTH));
            if (peer.rank == 1) peer.awaitMessages(20);
        });
        assertThat(cluster.peer(1).received).isEqualTo(20);
        assertThat(cluster.total(TransportCounts::multicastDatagrams)).isZero();
    }

    @Test
    void shouldKeepAnUnfilteredBystandersBufferFromFilling() {
        Cluster cluster = new Cluster(SEED, 8, ETHERNET);
        cluster.sim.setMulticast(Multicast.UNFILTERED);
        cluster.lead(peer -> {
            peer.multicast(7, 1, LENGTH);
            peer.multicast(6, 100, LENGTH);
            peer.multicast(7, 5, LENGTH);
        });
        assertThat(cluster.peer(7).received).isEqualTo(6);
        assertThat(cluster.total(TransportCounts::repairs)).isZero();
    }

    @Test
    void shouldLeaveAFilteredBystanderAlone() {
        Cluster cluster = new Cluster(SEED, 8, ETHERNET);
        cluster.lead(peer -> {
            peer.multicast(7, 1, LENGTH);
            long heardNs = cluster.peer(7).transport.lastHeardNs(0);
            peer.multicast(6, 50, LENGTH);
            assertThat(cluster.peer(7).transport.lastHeardNs(0)).isEqualTo(heardNs);
        });
    }

    static long bytesSent(Cluster cluster) {
        return cluster.peer(0).transport.counts().bytes();
    }
}
