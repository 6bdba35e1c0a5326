package io.pagewire.netns;

import static io.pagewire.net.udp.UdpOptions.Io.AUTO;
import static io.pagewire.net.udp.UdpOptions.Io.NIO;
import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.net.secure.SealedPort;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The transport on real sockets, over links with an ordinary MTU or less, and with an ordinary receive buffer. */
@EnabledOnOs(OS.LINUX)
class EthernetTest {
    private static final int PLAIN_HEADERS = 28;
    private static final int IPV4_HEADERS = PLAIN_HEADERS + SealedPort.OVERHEAD_BYTES;
    private static final int IPV6_HEADERS = 48 + SealedPort.OVERHEAD_BYTES;
    private static final int TUNNEL_MTU = 1300;

    /** A link lets a frame be longer than its MTU by a VLAN tag. */
    private static final int TAG_BYTES = 4;

    private static final int LARGE_BUFFER = 4 << 20;
    private static final int MESSAGES = 40;

    private final Lan lan = new Lan();

    @TempDir
    Path logs;

    @AfterEach
    void close() throws IOException {
        lan.close();
    }

    @Test
    void shouldFindEachPathsMtuAndFollowItDown() throws Exception {
        lan.connect(4);
        lan.limitPort(2, TUNNEL_MTU);
        Floods floods = new Floods(lan, logs, addresses(4), LARGE_BUFFER);
        for (int host = 0; host < 4; host++) floods.start(host, host == 2 ? NIO : AUTO);
        assertSettlesAt(floods, 1, Lan.MTU - IPV4_HEADERS);
        assertSettlesAt(floods, 2, TUNNEL_MTU + TAG_BYTES - IPV4_HEADERS);
        assertSettlesAt(floods, 3, Lan.MTU - IPV4_HEADERS);

        lan.limitPort(1, TUNNEL_MTU);
        assertSettlesAt(floods, 1, TUNNEL_MTU + TAG_BYTES - IPV4_HEADERS);
        assertThat(floods.log(1)).containsOnlyOnce("has shrunk").doesNotContain("cannot send");

        // Here the sender's own system refuses what is too long.
        lan.configure(3, "link set dev " + Lan.DEVICE + " mtu 576");
        assertSettlesAt(floods, 3, 576 - IPV4_HEADERS);
        assertThat(floods.log(3)).containsOnlyOnce("has shrunk").doesNotContain("cannot send");
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_19)
    void shouldNotLetTheSystemFragmentOnNio() throws Exception {
        lan.connect(2);
        Floods floods = new Floods(lan, logs, addresses(2), LARGE_BUFFER);
        for (int host = 0; host < 2; host++) floods.start(host, NIO);
        assertSettlesAt(floods, 1, Lan.MTU - IPV4_HEADERS);
        // Fragments would pass, and the size would stay.
        lan.configure(1, "link set dev " + Lan.DEVICE + " mtu " + TUNNEL_MTU);
        assertSettlesAt(floods, 1, TUNNEL_MTU - IPV4_HEADERS);
        assertThat(floods.log(1)).containsOnlyOnce("has shrunk").doesNotContain("cannot send");
    }

    @Test
    void shouldFollowAnIpv6PathDownToItsLeast() throws Exception {
        lan.connect(2);
        List<String> addresses = List.of("2001:db8:7::1", "2001:db8:7::2");
        Floods floods = new Floods(lan, logs, addresses, LARGE_BUFFER);
        for (int host = 0; host < 2; host++) {
            lan.configure(host, "address add " + addresses.get(host) + "/64 dev " + Lan.DEVICE + " nodad");
            floods.start(host, AUTO);
        }
        assertSettlesAt(floods, 1, Lan.MTU - IPV6_HEADERS);
        lan.limitPort(1, 1280 - TAG_BYTES);
        assertSettlesAt(floods, 1, 1280 - IPV6_HEADERS);
    }

    @Test
    void shouldFitALoopbackWithASmallMtu() throws Exception {
        lan.connect(1);
        lan.configure(0, "link set dev lo mtu " + TUNNEL_MTU + " up");
        Floods floods = new Floods(lan, logs, List.of("127.0.0.1", "127.0.0.2"), LARGE_BUFFER);
        floods.start(0, AUTO);
        floods.start(0, AUTO);
        assertSettlesAt(floods, 1, TUNNEL_MTU - PLAIN_HEADERS);
    }

    @Test
    void shouldResendUnderOnePerCentWhenSevenFlushToOne() throws Exception {
        lan.connect(8);
        // Linux doubles this, to 208 KiB.
        Floods floods = new Floods(lan, logs, addresses(8), 104 << 10);
        for (int host = 0; host < 8; host++) floods.start(host, AUTO);
        for (int rank = 1; rank < 8; rank++) floods.order(rank, MESSAGES);
        long datagrams = 0;
        long resends = 0;
        for (int rank = 1; rank < 8; rank++) {
            Floods.Report report = floods.awaitReport(rank);
            datagrams += report.datagrams();
            resends += report.resends();
        }
        System.out.printf("seven senders resent %,d of %,d datagrams%n", resends, datagrams);
        assertThat(datagrams).isGreaterThan(7L * MESSAGES * Flood.MESSAGE_BYTES / Lan.MTU);
        assertThat(resends * 100).isLessThan(datagrams);
    }

    /** The first flood meets the change, and by the end of the second the search is over. */
    private static void assertSettlesAt(Floods floods, int rank, int datagramBytes) throws Exception {
        floods.flood(rank, MESSAGES);
        assertThat(floods.flood(rank, MESSAGES).datagramBytes()).isEqualTo(datagramBytes);
    }

    private static List<String> addresses(int hosts) {
        return IntStream.range(0, hosts).mapToObj(Lan::address).toList();
    }
}
