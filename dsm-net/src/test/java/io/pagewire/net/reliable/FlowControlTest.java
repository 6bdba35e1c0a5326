package io.pagewire.net.reliable;

import static io.pagewire.net.Peer.MS;
import static io.pagewire.net.Peer.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.TransportCounts;
import io.pagewire.net.sim.Faults;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bulk through small buffers and lossy paths. Times are virtual, so a seed fixes them. */
class FlowControlTest {
    private static final long SEED = 1;
    private static final Faults USUAL_BUFFER = Faults.NONE.receiveBufferBytes(CreditPool.USUAL_BUFFER_BYTES);

    @ParameterizedTest(name = "{0} nodes, datagrams of {1}, {2} messages of {3}")
    @CsvSource({
        "8, 65507, 30, 60000",
        "8, 1400, 30, 60000",
        "8, 65507, 2000, 100",
        "65, 65507, 4, 60000",
        "65, 1400, 4, 60000"
    })
    void shouldNotOverrunAReceiverThatAllFlushTo(int size, int datagramBytes, int count, int length) {
        Cluster cluster = new Cluster(SEED, size, USUAL_BUFFER.maxDatagramBytes(datagramBytes));
        cluster.sim.pause(size - 1, 2 * MS);
        cluster.transfer(count, length);
        assertThat(cluster.total(TransportCounts::resends) * 100).isLessThan(cluster.total(TransportCounts::datagrams));
    }

    @Test
    void shouldLendTheBufferToASenderThatIsAlone() {
        Cluster cluster = new Cluster(SEED, 1024, Faults.NONE).run(peer -> {
            if (peer.rank == 0) peer.send(1, 6 << 20);
            if (peer.rank == 1) peer.awaitMessages(1);
        });
        assertThat(cluster.peer(0).transport.counts().datagrams()).isLessThan(120);
    }

    @ParameterizedTest(name = "datagrams of {0}, a buffer of {1}")
    @CsvSource({"1400, 212992", "1400, 4194304", "65507, 212992", "65507, 4194304"})
    void shouldKeepHalfItsSpeedAtOnePerCentLoss(int datagramBytes, int bufferBytes) {
        Faults faults = Faults.NONE
                .delay(50_000, 50_000)
                .maxDatagramBytes(datagramBytes)
                .receiveBufferBytes(bufferBytes);
        long cleanNs = new Cluster(SEED, 2, faults).transfer(500, 60_000).deliveredNs;
        Cluster lossy = new Cluster(SEED, 2, faults.loss(0.01)).transfer(500, 60_000);
        assertThat(lossy.total(TransportCounts::resends)).isPositive();
        assertThat(lossy.deliveredNs).isLessThan(2 * cleanNs);
    }

    @Test
    void shouldMakeSteadyProgressOnATerribleNetwork() {
        Faults faults =
                Faults.NONE.maxDatagramBytes(1400).loss(0.3).duplication(0.2).reordering(0.3);
        Cluster cluster = new Cluster(SEED, 2, faults).transfer(50, 60_000);
        TransportCounts counts = cluster.peer(0).transport.counts();
        assertThat(counts.bytes()).isLessThan(2 * 50 * 60_000);
        assertThat(cluster.deliveredNs).isLessThan(2 * SECOND);
    }

    @Test
    void shouldBackOffOncePerClusterOfLossesAndNotForScatteredOnes() {
        CongestionWindow window = new CongestionWindow(1000);
        int firstBytes = window.within(Integer.MAX_VALUE);
        for (int serial = 1; serial <= 1000; serial++) {
            if (serial % 50 == 0) window.onLost(serial, serial, Integer.MAX_VALUE);
            else window.onDelivered(1000, 0);
        }
        assertThat(window.within(Integer.MAX_VALUE)).isEqualTo(firstBytes);
        for (int serial = 1001; serial <= 1030; serial++) window.onLost(serial, 1030, Integer.MAX_VALUE);
        assertThat(window.within(Integer.MAX_VALUE)).isEqualTo(firstBytes * 2 / 3);
    }

    @Test
    void shouldGiveBackTheMemoryOfABurst() {
        new Cluster(SEED, 2, Faults.NONE).run(peer -> {
            if (peer.rank == 0) {
                peer.send(1, 64 << 20);
                peer.awaitAcknowledged();
            } else {
                peer.awaitMessages(1);
            }
            assertThat(peer.transport.retainedBytes()).isGreaterThanOrEqualTo(64 << 20);
            for (int round = 0; round < 40; round++) {
                peer.send(1 - peer.rank, 100_000);
                peer.sleep(100 * MS);
            }
            assertThat(peer.transport.retainedBytes()).isLessThan(1 << 20);
        });
    }
}
