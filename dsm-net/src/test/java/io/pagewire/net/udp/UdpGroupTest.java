package io.pagewire.net.udp;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.epoll.Epoll;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.unix.Socket;
import io.pagewire.net.GroupPort;
import io.pagewire.net.Peer;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real IP multicast, on the loopback interface. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class UdpGroupTest {
    private static final int SOL_IP = 0;
    private static final int IP_MULTICAST_IF = 32;
    private static final int LENGTH = 60_000;
    private static final int STEPS = 20;

    @RegisterExtension
    final Hosts hosts = new Hosts();

    /** Random, so that builds that run side by side have groups of their own. */
    private final long token = ThreadLocalRandom.current().nextLong();

    private final List<String> calls = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldSendOnceToSevenReceivers(UdpOptions options) throws IOException {
        for (int datagramBytes : new int[] {1472, options.maxDatagramBytes()}) {
            UdpOptions sized = options.maxDatagramBytes(datagramBytes);
            List<Peer> peers = job(token + datagramBytes, hosts.bind(sized), 7, sized);
            for (int step = 0; step < STEPS; step++) peers.get(0).multicast(7, 4, LENGTH);
            assertReceived(peers, 4 * STEPS);
            assertThat(peers.get(0).counts().bytes()).isLessThan(7L * 4 * STEPS * LENGTH / 3);
        }
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldPinTheInterfaceBeforeAnythingGoesToTheGroup(UdpOptions options) throws IOException {
        List<Peer> peers = job(token, spiedHost(options, ""), 2, options);
        for (int step = 0; step < STEPS; step++) peers.get(0).multicast(2, 1, LENGTH);
        assertThat(calls).contains("pinned multicast").doesNotContain("unpinned multicast");
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldTouchNoGroupUntilAMulticastPays(UdpOptions options) throws IOException {
        List<Peer> peers = job(token, spiedHost(options, ""), 2, options);
        peers.get(0).multicast(1, 1, LENGTH);
        peers.get(0).multicast(2, 1, 100);
        peers.get(1).send(0, LENGTH);
        peers.get(0).awaitMessages(1);
        assertThat(calls).contains("send").doesNotContain("pinMulticast", "openSibling");
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldFallBackWhenTheSystemRefusesToPinOrToSend(UdpOptions options) throws IOException {
        for (String refused : List.of("pinMulticast", "pinned multicast")) {
            calls.clear();
            List<Peer> peers = job(token + refused.length(), spiedHost(options, refused), 2, options);
            Peer sender = peers.get(0);
            for (int step = 0; step < STEPS; step++) sender.multicast(2, 1, LENGTH);
            assertReceived(peers, STEPS);
            assertThat(calls).containsOnlyOnce(refused).doesNotContain("unpinned multicast");
            sender.owning(() -> assertThat(sender.transport.multicastsTo(2)).isFalse());
        }
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldFallBackForAReceiverThatCannotJoin(UdpOptions options) throws IOException {
        List<Peer> peers = Hosts.connect(
                token,
                hosts.bind(options),
                hosts.bind(options),
                hosts.bind(options),
                spiedHost(options, "openSibling"));
        for (int step = 0; step < STEPS; step++) peers.get(0).multicast(3, 1, LENGTH);
        assertReceived(peers, STEPS);
        assertThat(calls).containsOnlyOnce("openSibling");
        assertThat(peers.get(0).counts().multicastDatagrams()).isPositive();
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldKeepTwoJobsOnOneGroupApart(UdpOptions options) throws IOException {
        long twinToken = token ^ 0x1_0000_0001L;
        assertThat(UdpGroup.addressOf(twinToken)).isEqualTo(UdpGroup.addressOf(token));
        List<Peer> first = job(token, hosts.bind(options), 3, options);
        List<Peer> second = job(twinToken, hosts.bind(options), 3, options);
        for (int step = 0; step < STEPS; step++) {
            first.get(0).owning(() -> first.get(0).queue(Peer.ranksUpTo(3), 9000));
            second.get(0).multicast(3, 1, 10_000);
            first.get(0).awaitAcknowledged();
        }
        for (List<Peer> peers : List.of(first, second)) {
            assertReceived(peers, STEPS);
            assertThat(peers.get(0).counts().multicastDatagrams()).isGreaterThan(STEPS / 2);
            assertThat(peers.get(0).counts().repairs()).isZero();
        }
        assertThat(first.get(1).receivedBytes).isEqualTo(STEPS * 9000);
        assertThat(second.get(1).receivedBytes).isEqualTo(STEPS * 10_000);
    }

    @Test
    void shouldHaveTheKernelDropWhatIsMeantForOthers() throws IOException {
        assumeTrue(Epoll.isAvailable());
        GroupPort group =
                hosts.bind(UdpOptions.DEFAULT.io(UdpOptions.Io.EPOLL)).port().openGroup(token);
        assertThat(group.join(new GroupPort.Filter(2, token, 10, 4))).isTrue();
        long[] tokens = {token, token ^ 1, token ^ Long.MIN_VALUE, token};
        for (int i = 0; i < tokens.length; i++) {
            UnsafeBuffer datagram = new UnsafeBuffer(new byte[20 + i]);
            datagram.putLong(2, tokens[i], LITTLE_ENDIAN);
            datagram.putByte(10, (byte) (i == 0 ? ~4 : 4));
            group.send(datagram, 0, datagram.capacity());
        }
        group.flush();
        List<Integer> lengths = new ArrayList<>();
        for (int i = 0; i < 1_000_000 && lengths.isEmpty(); i++) {
            group.drain((from, buffer, offset, length, nowNs) -> lengths.add(length), 0);
        }
        assertThat(lengths).containsExactly(23);
    }

    private List<Peer> job(long jobToken, UdpHost sender, int receivers, UdpOptions options) throws IOException {
        List<UdpHost> members = new ArrayList<>(List.of(sender));
        for (int i = 0; i < receivers; i++) members.add(hosts.bind(options));
        return Hosts.connect(jobToken, members.toArray(UdpHost[]::new));
    }

    private static void assertReceived(List<Peer> peers, int count) {
        for (Peer peer : peers.subList(1, peers.size())) {
            peer.awaitMessages(count);
            assertThat(peer.received).isEqualTo(count);
            assertThat(peer.counts().malformed()).isZero();
        }
    }

    /** Returns a host whose socket notes its calls and fails one kind. It lets no unpinned multicast out. */
    private UdpHost spiedHost(UdpOptions options, String refused) throws IOException {
        UdpSocket socket = Sockets.open(options.io(), false);
        InvocationHandler spy = (proxy, method, arguments) -> {
            String call = method.getName();
            if (call.equals("send")
                    && ((InetSocketAddress) arguments[3]).getAddress().isMulticastAddress()) {
                call = isPinnedToLoopback(socket) ? "pinned multicast" : "unpinned multicast";
            }
            if (!call.equals("receive")) calls.add(call);
            if (call.equals(refused) || call.equals("unpinned multicast")) throw new IOException("refused");
            return method.invoke(socket, arguments);
        };
        UdpSocket spied =
                (UdpSocket) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {UdpSocket.class}, spy);
        return hosts.add(new UdpHost(spied, Hosts.ANY_PORT, options));
    }

    /** Asks the kernel. */
    private static boolean isPinnedToLoopback(UdpSocket socket) throws IOException {
        if (socket instanceof EpollSocket epoll) {
            byte[] address = new byte[Integer.BYTES];
            ByteBuffer.wrap(address)
                    .order(LITTLE_ENDIAN)
                    .putInt(((Socket) epoll.fd()).getIntOpt(SOL_IP, IP_MULTICAST_IF));
            return InetAddress.getByAddress(address).isLoopbackAddress();
        }
        DatagramChannel channel = (DatagramChannel) ((NioIoHandle) socket.handle()).selectableChannel();
        NetworkInterface pinned = channel.getOption(StandardSocketOptions.IP_MULTICAST_IF);
        return pinned != null && pinned.isLoopback();
    }
}
