package io.pagewire.net.udp;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.IoOps;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.nio.NioIoOps;
import io.netty.channel.nio.NioSelectableChannelIoHandle;
import io.pagewire.net.GroupPort;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketOption;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import org.jspecify.annotations.Nullable;

/** The JDK's socket. Only a blocking channel is closed by an interrupt, and this one never blocks. */
final class NioSocket implements UdpSocket {
    private final DatagramChannel channel;

    NioSocket(boolean isIpv6) throws IOException {
        channel = DatagramChannel.open(isIpv6 ? StandardProtocolFamily.INET6 : StandardProtocolFamily.INET);
    }

    @Override
    public InetSocketAddress bind(InetSocketAddress address, int bufferBytes) throws IOException {
        channel.configureBlocking(false);
        channel.setOption(StandardSocketOptions.SO_RCVBUF, bufferBytes);
        // Some systems refuse a datagram that is larger than the send buffer.
        channel.setOption(StandardSocketOptions.SO_SNDBUF, Math.max(bufferBytes, UdpPort.BUFFER_BYTES));
        return (InetSocketAddress) channel.bind(address).getLocalAddress();
    }

    @Override
    public int receiveBufferBytes() throws IOException {
        // Linux doubles the size to allow for its bookkeeping, and the JDK halves it again.
        int factor = "Linux".equals(System.getProperty("os.name")) ? 2 : 1;
        return factor * channel.getOption(StandardSocketOptions.SO_RCVBUF);
    }

    @Override
    public void send(ByteBuffer buffer, int offset, int length, InetSocketAddress to) throws IOException {
        try {
            channel.send(buffer.limit(offset + length).position(offset), to);
        } finally {
            buffer.clear();
        }
    }

    @Override
    public @Nullable InetSocketAddress receive(ByteBuffer buffer) throws IOException {
        return (InetSocketAddress) channel.receive(buffer.clear());
    }

    /**
     * The option came with JDK 19. Without it Linux still sets don't-fragment, until ICMP tells it to fragment. A probe
     * then passes only if its fragments do, so the size that is found works either way.
     */
    @Override
    public void forbidFragments(boolean isIpv6) throws IOException {
        for (SocketOption<?> option : channel.supportedOptions()) {
            if (option.name().equals("IP_DONTFRAGMENT")) enable(option);
        }
    }

    private <T> void enable(SocketOption<T> option) throws IOException {
        channel.setOption(option, option.type().cast(true));
    }

    @Override
    public boolean segment(int datagramBytes) {
        return false;
    }

    @Override
    public boolean joinReceived() {
        return false;
    }

    @Override
    public void pinMulticast(InetAddress local) throws IOException {
        channel.setOption(StandardSocketOptions.IP_MULTICAST_IF, interfaceOf(local));
    }

    @Override
    public UdpSocket openSibling(boolean isIpv6) throws IOException {
        return Sockets.open(UdpOptions.Io.NIO, isIpv6);
    }

    @Override
    public void joinGroup(InetSocketAddress group, InetAddress local, int bufferBytes) throws IOException {
        channel.setOption(StandardSocketOptions.SO_REUSEADDR, true);
        bind(group, bufferBytes);
        channel.join(group.getAddress(), interfaceOf(local));
    }

    static NetworkInterface interfaceOf(InetAddress local) throws IOException {
        NetworkInterface found = NetworkInterface.getByInetAddress(local);
        if (found == null) throw new IOException("no interface has the address " + local.getHostAddress());
        return found;
    }

    @Override
    public boolean filter(GroupPort.Filter filter) {
        return false;
    }

    @Override
    public IoHandlerFactory handlerFactory() {
        return NioIoHandler.newFactory();
    }

    @Override
    public IoHandle handle() {
        return new NioSelectableChannelIoHandle<DatagramChannel>(channel) {
            @Override
            protected void handle(DatagramChannel ready, SelectionKey key) {
                // The service thread reads once it is the owner.
            }
        };
    }

    @Override
    public IoOps listeningOps() {
        return NioIoOps.READ;
    }

    @Override
    public @Nullable IoOps mutedOps() {
        return null;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
