package io.pagewire.net.reliable;

import static io.pagewire.net.Peer.MS;
import static io.pagewire.net.Peer.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.Peer;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.sim.Faults;
import io.pagewire.net.sim.Simulation;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paths that silently lose what is too long for them. Times are virtual, so a seed fixes them. */
class PathMtuTest {
    private static final long SEED = 1;
    private static final int SURE = 548;
    private static final int FULL = 1472;
    private static final int TUNNELLED = 1272;
    private static final Faults ETHERNET = Faults.NONE.maxDatagramBytes(FULL).delay(MS / 2, MS / 2);

    @ParameterizedTest(name = "an interface of {0} and a path of {1}")
    @CsvSource({
        "1472, 1472, 1",
        "1472, 1471, 6",
        "1472, 1272, 6",
        "1472, 549, 6",
        "1472, 548, 0",
        "8972, 8972, 1",
        "8972, 8922, 10",
        "8972, 1472, 8"
    })
    void shouldFindRankZerosPathAtTheJoinWithinAFewRoundTrips(int interfaceBytes, int pathBytes, int roundTrips) {
        Cluster cluster = cluster(SEED, 2, ETHERNET.maxDatagramBytes(interfaceBytes));
        cluster.sim.limitPath(1, 0, pathBytes);
        cluster.run(peer -> {
            if (peer.rank == 0) return;
            peer.sleep(roundTrips * MS + MS / 2);
            assertThat(peer.transport.datagramBytesTo(0)).isEqualTo(pathBytes);
            peer.sleep(SECOND);
            long datagrams = peer.counts().datagrams();
            peer.sleep(100 * SECOND);
            assertThat(peer.counts().datagrams()).isEqualTo(datagrams).isLessThan(80);
        });
    }

    @Test
    void shouldProbeOtherPathsOnlyOnceTheyCarryLongMessages() {
        Cluster cluster = cluster(SEED, 1024, ETHERNET).lead(peer -> {
            peer.send(1, 100);
            peer.send(2, 10_000);
            peer.sleep(SECOND);
            assertThat(peer.transport.datagramBytesTo(1)).isEqualTo(SURE);
            assertThat(peer.transport.datagramBytesTo(2)).isEqualTo(FULL);
        });
        // Rank 0 has no room for the first probe and its marker. The marker goes again, and then both.
        assertThat(cluster.peer(1023).transport.counts().datagrams()).isEqualTo(5);
        assertThat(cluster.peer(1023).transport.counts().bytes()).isEqualTo(2 * FULL + 3 * PathMtu.MARKER_BYTES);
        assertThat(sizeTo(cluster.peer(1023), 0)).isEqualTo(FULL);
    }

    @Test
    void shouldNotProbeWhereEveryLengthIsSure() {
        Cluster cluster = new Cluster(SEED, 2, ETHERNET).transfer(1, 10 * (FULL - Datagram.HEADER_BYTES) - 4);
        assertThat(cluster.peer(0).transport.counts().datagrams()).isEqualTo(10);
    }

    @ParameterizedTest(name = "to {0}, with messages of {1} and a loss of {2}")
    @CsvSource({"1272, 1000000, 0", "1272, 1300, 0", "548, 100000, 0", "1272, 100000, 0.3", "548, 1300, 0.3"})
    void shouldFollowAPathThatShrinksAndGrowsAgain(int pathBytes, int length, double loss) {
        for (long seed = 0; seed < 10; seed++) {
            Cluster cluster = cluster(seed, 2, ETHERNET.loss(loss));
            cluster.lead(peer -> {
                assertThat(sizeAfterSending(peer, length)).isEqualTo(FULL);
                cluster.sim.limitPath(0, 1, pathBytes);
                long startNs = cluster.sim.nowNs();
                peer.send(1, length);
                peer.awaitAcknowledged();
                assertThat(cluster.sim.nowNs() - startNs).isLessThan(loss == 0 ? 100 * MS : 2 * SECOND);
                assertThat(sizeAfterSending(peer, length)).isEqualTo(pathBytes);
                cluster.sim.limitPath(0, 1, FULL);
                peer.sleep(32 * SECOND);
                assertThat(sizeAfterSending(peer, length)).isEqualTo(FULL);
            });
            assertThat(cluster.peer(1).received).isEqualTo(4);
        }
    }

    @Test
    void shouldNotShrinkForRandomLossOrASilentPeer() {
        for (long seed = 0; seed < 10; seed++) {
            Cluster cluster = cluster(seed, 2, ETHERNET.loss(0.3).reordering(0.1));
            cluster.lead(peer -> {
                assertThat(sizeAfterSending(peer, 10_000)).isEqualTo(FULL);
                for (int i = 0; i < 100; i++) {
                    if (i == 50) cluster.sim.pause(1, 5 * SECOND);
                    peer.send(1, 5000);
                    peer.await(() -> peer.transport.unacknowledgedBytes() == 0 || sizeTo(peer, 1) != FULL);
                    assertThat(sizeTo(peer, 1)).isEqualTo(FULL);
                }
            });
        }
    }

    @Test
    void shouldFitGroupDatagramsToEveryAddressee() {
        Cluster cluster = cluster(SEED, 8, ETHERNET);
        cluster.sim.limitPath(0, 3, TUNNELLED);
        cluster.lead(peer -> peer.multicast(7, 10, 50_000));
        assertThat(sizeTo(cluster.peer(0), 3)).isEqualTo(TUNNELLED);
        assertThat(sizeTo(cluster.peer(0), 4)).isEqualTo(FULL);
        assertThat(cluster.total(TransportCounts::multicastDatagrams)).isBetween(500_000L / TUNNELLED, 550L);
        assertThat(cluster.total(TransportCounts::resends)).isZero();
    }

    @Test
    void shouldGoOnMulticastingAfterEveryPathHasShrunk() {
        Cluster cluster = cluster(SEED, 4, ETHERNET);
        cluster.lead(peer -> {
            peer.multicast(3, 10, 50_000);
            for (int rank = 1; rank < 4; rank++) cluster.sim.limitPath(0, rank, TUNNELLED);
            peer.multicast(3, 10, 50_000);
            TransportCounts before = peer.counts();
            peer.multicast(3, 10, 50_000);
            TransportCounts after = peer.counts();
            assertThat(sizeTo(peer, 3)).isEqualTo(TUNNELLED);
            assertThat(after.multicastDatagrams() - before.multicastDatagrams()).isGreaterThan(500_000L / TUNNELLED);
            assertThat(after.bytes() - before.bytes()).isLessThan(600_000);
            assertThat(cluster.sim.nowNs()).isLessThan(GroupPeer.RETRY_NS);
        });
    }

    @Test
    void shouldServeByUnicastAPathThatHasBecomeTooSmallForTheGroupsHeader() {
        Cluster cluster = cluster(SEED, 80, ETHERNET);
        cluster.lead(peer -> {
            peer.multicast(79, 1, 5000);
            cluster.sim.limitPath(0, 3, SURE);
            peer.multicast(79, 4, 30_000);
        });
        assertThat(sizeTo(cluster.peer(0), 3)).isEqualTo(SURE);
        assertThat(cluster.peer(3).received).isEqualTo(5);
    }

    @Test
    void shouldDeliverEverythingWhilePathsChangeUnderAnyFaults() {
        for (long seed = 0; seed < DeliveryTest.SEEDS / 4; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int size = random.nextInt(2, 6);
            Faults faults = DeliveryTest.anyFaults(random).maxDatagramBytes(random.nextBoolean() ? FULL : 8972);
            Cluster cluster = cluster(seed, size, faults);
            cluster.lead(peer -> {
                for (int i = 0; i < 10; i++) {
                    cluster.sim.limitPath(0, random.nextInt(size), SURE + random.nextInt(1 << random.nextInt(15)));
                    peer.owning(() -> peer.queue(Peer.ranksUpTo(size - 1), 100 + random.nextInt(40_000)));
                    peer.sleep(random.nextLong(1L << random.nextInt(10, 33)));
                }
                peer.awaitAcknowledged();
            });
            assertThat(cluster.peer(size - 1).received).as("seed %d", seed).isEqualTo(10);
            assertThat(cluster.total(TransportCounts::malformed)).isZero();
        }
    }

    private static Cluster cluster(long seed, int size, Faults faults) {
        Simulation sim = new Simulation(seed, faults);
        sim.setSureDatagramBytes(SURE);
        return new Cluster(sim, size, true);
    }

    private static int sizeAfterSending(Peer peer, int length) {
        peer.send(1, length);
        peer.awaitAcknowledged();
        peer.sleep(5 * SECOND);
        return sizeTo(peer, 1);
    }

    private static int sizeTo(Peer peer, int member) {
        return peer.transport.datagramBytesTo(member);
    }
}
