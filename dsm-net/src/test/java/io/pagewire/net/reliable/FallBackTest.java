package io.pagewire.net.reliable;

import static io.pagewire.net.reliable.MulticastTrafficTest.ETHERNET;
import static io.pagewire.net.reliable.MulticastTrafficTest.LENGTH;
import static io.pagewire.net.reliable.MulticastTrafficTest.bytesSent;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.Peer;
import io.pagewire.net.TransportCounts;
import io.pagewire.net.sim.Multicast;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where multicast does not work, or stops working, unicast takes over and the log says so once. */
class FallBackTest {
    private static final int BURST = 10;

    private final Cluster cluster = new Cluster(1, 8, ETHERNET);
    private final PrintStream standardError = System.err;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    @BeforeEach
    void captureLog() {
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void releaseLog() {
        System.setErr(standardError);
    }

    @ParameterizedTest(name = "{0}, in mid-run: {1}")
    @CsvSource({"BLOCKED, false", "BLOCKED, true", "REFUSED, false", "REFUSED, true"})
    void shouldFallBackForOnePeer(Multicast mode, boolean isMidRun) {
        cluster.lead(peer -> {
            if (isMidRun) assertThat(copiesOfABurst(peer)).isOne();
            cluster.sim.setMulticast(3, mode);
            assertThat(copiesOfABurst(peer)).isEqualTo(2);
            long repairs = cluster.total(TransportCounts::repairs);
            assertThat(copiesOfABurst(peer)).isEqualTo(2);
            assertThat(cluster.total(TransportCounts::repairs)).isEqualTo(repairs);
            assertThat(peer.transport.multicastsTo(7)).isTrue();
        });
        assertThat(cluster.peer(3).received).isEqualTo((isMidRun ? 3 : 2) * BURST);
        assertThat(logOfSender()).singleElement().asString().contains("does not reach rank 3");
    }

    @ParameterizedTest(name = "{0}, in mid-run: {1}")
    @CsvSource({"BLOCKED, false", "BLOCKED, true", "REFUSED, false", "REFUSED, true"})
    void shouldFallBackForAll(Multicast mode, boolean isMidRun) {
        cluster.lead(peer -> {
            if (isMidRun) assertThat(copiesOfABurst(peer)).isOne();
            cluster.sim.setMulticast(mode);
            assertThat(copiesOfABurst(peer)).isBetween(7L, 8L);
            long multicastDatagrams = cluster.total(TransportCounts::multicastDatagrams);
            assertThat(copiesOfABurst(peer)).isEqualTo(7);
            assertThat(cluster.total(TransportCounts::multicastDatagrams)).isEqualTo(multicastDatagrams);
            assertThat(peer.transport.multicastsTo(7)).isFalse();
        });
        assertThat(logOfSender()).hasSize(1);
    }

    @Test
    void shouldTryAgainLaterAndStillLogOnce() {
        cluster.sim.setMulticast(Multicast.BLOCKED);
        cluster.lead(peer -> {
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThat(copiesOfABurst(peer)).isBetween(7L, 8L);
                peer.sleep(2 * GroupPeer.RETRY_NS);
            }
            cluster.sim.setMulticast(Multicast.FILTERED);
            // The transport learns the time from its next poll.
            peer.owning(() -> peer.transport.ping(1));
            assertThat(copiesOfABurst(peer)).isOne();
        });
        assertThat(logOfSender()).hasSize(1);
    }

    /** Sends a burst to all, and returns how many whole times it crossed the sender's link. */
    private long copiesOfABurst(Peer sender) {
        long beforeBytes = bytesSent(cluster);
        sender.multicast(7, BURST, LENGTH);
        return (bytesSent(cluster) - beforeBytes) / (BURST * LENGTH);
    }

    private List<String> logOfSender() {
        return log.toString(UTF_8)
                .lines()
                .filter(line -> line.contains("rank 0 falls back"))
                .toList();
    }
}
