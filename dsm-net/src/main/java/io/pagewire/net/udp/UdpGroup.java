package io.pagewire.net.udp;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.DatagramSink;
import io.pagewire.net.GroupPort;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A group on the interface with a local address. It sends through a port, and receives on a second socket. */
final class UdpGroup implements GroupPort {
    /** 239.192.0.0/14, which is for use within one organisation. */
    private static final int FIRST_GROUP = 0xEFC0_0000;

    /** ff15::/16, for passing use within one site. */
    private static final short IPV6_PREFIX = (short) 0xFF15;

    private static final int IPV6_BYTES = 16;

    private static final int GROUP_BITS = 18;

    /** Ports from here to twice this, which lie below those that systems hand out. */
    private static final int FIRST_PORT = 1 << 14;

    private final UdpPort port;
    private final UdpSocket sending;
    private final InetAddress local;
    private final InetSocketAddress address;
    private final int bufferBytes;
    private @Nullable UdpSocket receiving;
    private @Nullable Inbox inbox;
    private @Nullable Exception sendFailure;

    /** Pins the interface, so that no group exists to send to while the routing table could still choose another. */
    UdpGroup(UdpPort port, UdpSocket sending, InetAddress local, long token, int bufferBytes) throws IOException {
        if (local.isAnyLocalAddress() || (local instanceof Inet6Address && local.isLoopbackAddress())) {
            throw new IOException(local.getHostAddress() + " is not the address of one interface with multicast");
        }
        sending.pinMulticast(local);
        this.local = local;
        this.port = port;
        this.sending = sending;
        this.bufferBytes = bufferBytes;
        address = local instanceof Inet6Address ? ipv6AddressOf(token) : addressOf(token);
    }

    static InetSocketAddress addressOf(long token) throws IOException {
        int bits = Long.hashCode(token);
        byte[] group = ByteBuffer.allocate(Integer.BYTES)
                .putInt(FIRST_GROUP | (bits & ((1 << GROUP_BITS) - 1)))
                .array();
        return new InetSocketAddress(InetAddress.getByAddress(group), FIRST_PORT + (bits >>> GROUP_BITS));
    }

    /** Ends in the IPv4 group's address. */
    private static InetSocketAddress ipv6AddressOf(long token) throws IOException {
        InetSocketAddress ipv4 = addressOf(token);
        byte[] group = ByteBuffer.allocate(IPV6_BYTES)
                .putShort(IPV6_PREFIX)
                .put(IPV6_BYTES - Integer.BYTES, ipv4.getAddress().getAddress())
                .array();
        return new InetSocketAddress(InetAddress.getByAddress(group), ipv4.getPort());
    }

    @Override
    public boolean join(Filter filter) throws IOException {
        UdpSocket socket = sending.openSibling(local instanceof Inet6Address);
        try {
            boolean isFiltered = socket.filter(filter);
            socket.joinGroup(address, local, bufferBytes);
            // Peers are given credit by the size of the port's buffer.
            if (socket.receiveBufferBytes() < port.receiveBufferBytes()) {
                throw new IOException("only " + socket.receiveBufferBytes() + " bytes of buffer were granted");
            }
            inbox = new Inbox(socket, port.hasSmallDatagrams());
            receiving = socket;
            return isFiltered;
        } catch (IOException | RuntimeException | Error e) {
            socket.close();
            throw e;
        }
    }

    @Override
    public void send(DirectBuffer buffer, int offset, int length) {
        port.sendAnywhere(address, buffer, offset, length);
    }

    void onFailedSend(Exception cause) {
        sendFailure = cause;
    }

    @Override
    public void flush() throws IOException {
        port.flush();
        if (sendFailure != null) throw new IOException(sendFailure.toString(), sendFailure);
    }

    @Override
    public void drain(DatagramSink sink, long nowNs) throws IOException {
        Inbox joined = Objects.requireNonNull(inbox, "the group has not been joined");
        // Bounded by what the buffer can hold, or a busy group would keep the owner for ever.
        long leftBytes = port.receiveBufferBytes();
        while (leftBytes > 0) {
            int length = joined.receive(sink, false, nowNs);
            if (length < 0) return;
            leftBytes -= Math.max(length, DatagramPort.MIN_DATAGRAM_BYTES);
        }
    }

    void close() throws IOException {
        if (receiving != null) receiving.close();
    }
}
