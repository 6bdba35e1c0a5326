package io.pagewire.net.udp;

import io.netty.channel.epoll.Epoll;
import io.pagewire.net.Peer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Makes hosts on loopback, and closes them after each test. */
final class Hosts implements AfterEachCallback {
    static final String EACH_IO = "io.pagewire.net.udp.Hosts#optionsForEachIo";
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final List<UdpHost> hosts = new ArrayList<>();

    static Stream<UdpOptions> optionsForEachIo() {
        return Stream.of(UdpOptions.Io.EPOLL, UdpOptions.Io.NIO)
                .filter(io -> io == UdpOptions.Io.NIO || Epoll.isAvailable())
                .map(UdpOptions.DEFAULT::io);
    }

    UdpHost add(UdpHost host) {
        hosts.add(host);
        return host;
    }

    UdpHost bind(UdpOptions options) throws IOException {
        return add(UdpHost.bind(ANY_PORT, options));
    }

    List<Peer> pair(UdpOptions options) throws IOException {
        return connect(bind(options), bind(options));
    }

    static List<Peer> connect(UdpHost... hosts) {
        return connect(Peer.TOKEN, hosts);
    }

    static List<Peer> connect(long token, UdpHost... hosts) {
        List<InetSocketAddress> members =
                Stream.of(hosts).map(host -> host.port().address()).toList();
        List<Peer> peers = new ArrayList<>();
        for (UdpHost host : hosts) {
            Peer peer = new Peer(host, peers.size(), hosts.length);
            peer.open(token, members);
            host.start(peer);
            peers.add(peer);
        }
        return peers;
    }

    /** Sends messages from the first peer to the second, and waits until they are acknowledged. */
    static void transfer(List<Peer> peers, int... lengths) {
        for (int length : lengths) peers.get(0).send(1, length);
        peers.get(0).awaitAcknowledged();
        peers.get(1).awaitMessages(0);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        hosts.forEach(UdpHost::close);
    }
}
