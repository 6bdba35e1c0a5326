package io.pagewire.net.udp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.netty.channel.epoll.Epoll;
import io.netty.channel.unix.Socket;
import io.pagewire.net.DatagramPort;
import io.pagewire.net.GroupPort;
import io.pagewire.net.Peer;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.List;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the kernel and Netty do to datagrams: sizes, buffers, offload and failed sends. */
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class UdpPortTest {
    private static final int SOL_SOCKET = 1;
    private static final int SO_NO_CHECK = 11;
    private static final UdpOptions SMALL = UdpOptions.DEFAULT.maxDatagramBytes(1400);

    @RegisterExtension
    final Hosts hosts = new Hosts();

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldReceiveTheLargestDatagramWholeAndKnowItsSender(UdpOptions options) throws IOException {
        List<Peer> peers = Hosts.connect(hosts.bind(options), hosts.bind(options.maxDatagramBytes(1400)));
        Peer sender = peers.get(0);
        Peer receiver = peers.get(1);
        byte[] greeting = new byte[sender.transport.maxGreetingBytes()];
        greeting[greeting.length - 1] = 7;
        sender.owning(() -> sender.greet(receiver.host.port().address(), greeting));
        receiver.await(() -> !receiver.greetings.isEmpty());
        assertThat(receiver.greetings).containsExactly(greeting);
        assertThat(receiver.lastGreeter).isEqualTo(sender.host.port().address());
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldCarryBulkInSmallDatagramsWithOrWithoutOffload(UdpOptions options) throws IOException {
        List<Peer> peers = Hosts.connect(hosts.bind(SMALL), hosts.bind(options.maxDatagramBytes(1400)));
        Hosts.transfer(peers, 3 << 20, 0, 1328, 1324, 70_000);
        assertThat(peers.get(1).received).isEqualTo(5);
        assertThat(peers.get(1).transport.counts().malformed()).isZero();
    }

    @Test
    void shouldSendAndReadARunOfDatagramsInOneCall() throws IOException {
        assumeTrue(Epoll.isAvailable());
        try (EpollSocket from = new EpollSocket(false);
                EpollSocket to = new EpollSocket(false)) {
            UdpPort port = new UdpPort(from, Hosts.ANY_PORT, SMALL);
            InetSocketAddress address = to.bind(Hosts.ANY_PORT, 1 << 20);
            assumeTrue(port.isSegmenting() && to.joinReceived());
            for (int i = 0; i < 10; i++) port.send(address, new UnsafeBuffer(new byte[1400]), 0, 1400);
            port.flush();
            ByteBuffer read = ByteBuffer.allocateDirect(UdpPort.BUFFER_BYTES);
            while (to.receive(read) == null) Thread.onSpinWait();
            assertThat(read.position()).isEqualTo(14_000);
        }
    }

    @Test
    void shouldFallBackWhenSegmentationFailsAfterItsCheck() throws IOException {
        assumeTrue(Epoll.isAvailable());
        EpollSocket socket = new EpollSocket(false);
        UdpHost host = hosts.add(new UdpHost(socket, Hosts.ANY_PORT, SMALL));
        UdpPort port = (UdpPort) host.port();
        assumeTrue(port.isSegmenting());
        // Linux refuses to segment without checksums, as it does on a device that cannot make them.
        ((Socket) socket.fd()).setIntOpt(SOL_SOCKET, SO_NO_CHECK, 1);
        List<Peer> peers = Hosts.connect(host, hosts.bind(SMALL));
        Hosts.transfer(peers, 200_000);
        assertThat(peers.get(1).receivedBytes).isEqualTo(200_000);
        assertThat(port.isSegmenting()).isFalse();
        assertThat(port.failedSends()).isZero();
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    void shouldNoticeAFailedSendAndCarryOn(UdpOptions options) throws IOException {
        List<Peer> peers = hosts.pair(options.maxDatagramBytes(1400));
        Peer sender = peers.get(0);
        UdpPort port = (UdpPort) sender.host.port();
        boolean wasSegmenting = port.isSegmenting();
        sender.owning(() -> sender.greet(Hosts.ANY_PORT, new byte[1]));
        Hosts.transfer(peers, 10_000);
        assertThat(port.failedSends()).isOne();
        assertThat(port.isSegmenting()).isEqualTo(wasSegmenting);
    }

    @ParameterizedTest
    @CsvSource({"Message too long, false", "Operation not permitted, true", "Network is unreachable, true"})
    void shouldReportARefusedGroupDatagramUnlessItWasOnlyTooLong(String error, boolean isReported) throws IOException {
        // No socket is behind this. It claims an address off loopback, where paths are probed.
        InvocationHandler refusing = (proxy, method, arguments) -> switch (method.getName()) {
            case "bind" -> new InetSocketAddress("198.51.100.1", 1);
            case "receiveBufferBytes" -> 1 << 20;
            case "segment", "joinReceived" -> false;
            case "send" -> throw new SocketException(error);
            default -> null;
        };
        Object socket = Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {UdpSocket.class}, refusing);
        UdpPort port = new UdpPort((UdpSocket) socket, Hosts.ANY_PORT, SMALL.maxMtu(1500));
        GroupPort group = port.openGroup(Peer.TOKEN);
        int length = port.sureDatagramBytes() + 1;
        group.send(new UnsafeBuffer(new byte[length]), 0, length);
        assertThat(catchThrowable(group::flush) instanceof IOException).isEqualTo(isReported);
        assertThat(port.failedSends()).isOne();
    }

    @ParameterizedTest
    @MethodSource(Hosts.EACH_IO)
    @EnabledOnOs(OS.LINUX)
    void shouldReportTheBufferThatWasGranted(UdpOptions options) throws IOException {
        assertThat(hosts.bind(options.receiveBufferBytes(50_000)).port().receiveBufferBytes())
                .isEqualTo(100_000);
        assertThat(hosts.bind(options.receiveBufferBytes(1)).port().receiveBufferBytes())
                .isGreaterThan(2);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void shouldChargeNoLessThanTheKernelDoes() throws IOException {
        ByteBuffer buffer = ByteBuffer.allocateDirect(UdpPort.BUFFER_BYTES);
        for (int length : new int[] {72, 200, 700, 1400, 1700, 3800, 7900, 9000, 16_100, 33_000, 65_488}) {
            try (NioSocket socket = new NioSocket(false)) {
                InetSocketAddress address = socket.bind(Hosts.ANY_PORT, 104 * 1024);
                int count = socket.receiveBufferBytes() * 9 / 10 / DatagramPort.chargeBytes(length);
                for (int i = 0; i < count; i++) socket.send(buffer.clear(), 0, length, address);
                int kept = 0;
                while (socket.receive(buffer) != null) kept++;
                assertThat(kept).as("datagrams of %d bytes", length).isEqualTo(count);
            }
        }
    }
}
