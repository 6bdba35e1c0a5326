package io.pagewire.net.udp;

import io.netty.channel.ChannelException;
import io.netty.channel.IoEvent;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import io.netty.channel.epoll.EpollIoHandle;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollIoOps;
import io.netty.channel.epoll.LinuxSocket;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.unix.DatagramSocketAddress;
import io.netty.channel.unix.FileDescriptor;
import io.pagewire.net.DatagramPort;
import io.pagewire.net.GroupPort;
import java.io.IOException;
import java.net.BindException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.stream.Stream;
import org.agrona.BufferUtil;
import org.jspecify.annotations.Nullable;

/** Netty's native Linux socket. */
final class EpollSocket implements UdpSocket, EpollIoHandle {
    private static final int SOL_IP = 0;
    private static final int IP_MTU_DISCOVER = 10;
    private static final int IP_MULTICAST_IF = 32;
    private static final int IP_ADD_MEMBERSHIP = 35;
    private static final int IP_MULTICAST_ALL = 49;
    private static final int SOL_IPV6 = 41;
    private static final int IPV6_MULTICAST_IF = 17;
    private static final int IPV6_ADD_MEMBERSHIP = 20;
    private static final int IPV6_MTU_DISCOVER = 23;

    /** Sets don't-fragment, and ignores what ICMP has said of the path. */
    private static final int PMTUDISC_PROBE = 3;

    private static final int SOL_UDP = 17;
    private static final int UDP_SEGMENT = 103;
    private static final int UDP_GRO = 104;

    private final LinuxSocket socket;

    EpollSocket(boolean isIpv6) {
        socket = LinuxSocket.newSocketDgram(isIpv6 ? SocketProtocolFamily.INET6 : SocketProtocolFamily.INET);
    }

    @Override
    public InetSocketAddress bind(InetSocketAddress address, int bufferBytes) throws IOException {
        socket.setReceiveBufferSize(bufferBytes);
        socket.setSendBufferSize(bufferBytes);
        try {
            socket.bind(address);
        } catch (IOException e) {
            BindException refusal = new BindException(e.getMessage());
            refusal.initCause(e);
            throw refusal;
        }
        return socket.localAddress();
    }

    @Override
    public int receiveBufferBytes() throws IOException {
        return socket.getReceiveBufferSize();
    }

    @Override
    public void send(ByteBuffer buffer, int offset, int length, InetSocketAddress to) throws IOException {
        socket.sendToAddress(BufferUtil.address(buffer), offset, offset + length, to.getAddress(), to.getPort());
    }

    @Override
    public @Nullable InetSocketAddress receive(ByteBuffer buffer) throws IOException {
        DatagramSocketAddress from = socket.recvFrom(buffer, 0, buffer.capacity());
        if (from != null) buffer.position(from.receivedAmount());
        return from;
    }

    @Override
    public @Nullable InetSocketAddress receiveUnnamed(ByteBuffer buffer) throws IOException {
        // Netty gives 0 when nothing has come, and -1 for an empty datagram.
        int length = socket.recvAddress(BufferUtil.address(buffer), 0, buffer.capacity());
        if (length == 0) return null;
        buffer.position(Math.max(0, length));
        return DatagramPort.UNNAMED;
    }

    @Override
    public void forbidFragments(boolean isIpv6) {
        // An IPv6 socket can have IPv4 peers too.
        trySet(SOL_IP, IP_MTU_DISCOVER, PMTUDISC_PROBE);
        if (isIpv6) trySet(SOL_IPV6, IPV6_MTU_DISCOVER, PMTUDISC_PROBE);
    }

    @Override
    public boolean segment(int datagramBytes) {
        return trySet(SOL_UDP, UDP_SEGMENT, datagramBytes);
    }

    @Override
    public boolean joinReceived() {
        return trySet(SOL_UDP, UDP_GRO, 1);
    }

    private boolean trySet(int level, int option, int value) {
        try {
            socket.setIntOpt(level, option, value);
            return true;
        } catch (IOException | ChannelException e) {
            return false;
        }
    }

    @Override
    public void pinMulticast(InetAddress local) throws IOException {
        if (local instanceof Inet6Address) setOption(SOL_IPV6, IPV6_MULTICAST_IF, indexOf(local));
        else setOption(SOL_IP, IP_MULTICAST_IF, local.getAddress());
    }

    @Override
    public UdpSocket openSibling(boolean isIpv6) throws IOException {
        return Sockets.open(UdpOptions.Io.EPOLL, isIpv6);
    }

    @Override
    public void joinGroup(InetSocketAddress group, InetAddress local, int bufferBytes) throws IOException {
        try {
            socket.setReuseAddress(true);
            // Or it would also hear the group on interfaces where only others have joined it.
            socket.setIntOpt(SOL_IP, IP_MULTICAST_ALL, 0);
            bind(group, bufferBytes);
        } catch (ChannelException e) {
            throw new IOException(e.getMessage(), e);
        }
        byte[] joined = group.getAddress().getAddress();
        if (local instanceof Inet6Address) setOption(SOL_IPV6, IPV6_ADD_MEMBERSHIP, joined, indexOf(local));
        else setOption(SOL_IP, IP_ADD_MEMBERSHIP, joined, local.getAddress());
    }

    /** IPv6 names an interface by its number. */
    private static byte[] indexOf(InetAddress local) throws IOException {
        return ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.nativeOrder())
                .putInt(NioSocket.interfaceOf(local).getIndex())
                .array();
    }

    /** Netty's own methods for these options are not public. */
    private void setOption(int level, int option, byte[]... fields) throws IOException {
        ByteBuffer value = ByteBuffer.allocateDirect(
                Stream.of(fields).mapToInt(field -> field.length).sum());
        for (byte[] field : fields) value.put(field);
        try {
            socket.setRawOpt(level, option, value.flip());
        } catch (ChannelException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    @Override
    public boolean filter(GroupPort.Filter filter) {
        try {
            KernelFilter.attach(socket, filter);
            return true;
        } catch (IOException | ChannelException e) {
            return false;
        }
    }

    @Override
    public IoHandlerFactory handlerFactory() {
        return EpollIoHandler.newFactory();
    }

    @Override
    public IoHandle handle() {
        return this;
    }

    @Override
    public void handle(IoRegistration registration, IoEvent event) {
        // The service thread reads once it is the owner.
    }

    @Override
    public IoOps listeningOps() {
        return EpollIoOps.EPOLLIN;
    }

    /** Errors are reported in any case. Netty takes an empty interest as a removal, which costs far more. */
    @Override
    public IoOps mutedOps() {
        return EpollIoOps.EPOLLERR;
    }

    @Override
    public FileDescriptor fd() {
        return socket;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
