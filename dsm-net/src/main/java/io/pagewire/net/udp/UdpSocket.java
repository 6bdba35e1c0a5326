package io.pagewire.net.udp;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.IoOps;
import io.pagewire.net.GroupPort;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A non-blocking socket below Netty's channels and pipelines, which belong to one thread. Any thread may use this, one
 * at a time, and an interrupt does not close it. Buffers must be direct.
 */
interface UdpSocket extends Closeable {
    /** Asks for buffers of this size, binds, and returns the address. */
    InetSocketAddress bind(InetSocketAddress address, int bufferBytes) throws IOException;

    /** Returns the limit against which the system counts what waits to be read. */
    int receiveBufferBytes() throws IOException;

    /** Sends part of a buffer. If the system has no room for it, it is lost. */
    void send(ByteBuffer buffer, int offset, int length, InetSocketAddress to) throws IOException;

    /** Reads to the start of the buffer and leaves the length as its position. Returns the sender, if any. */
    @Nullable
    InetSocketAddress receive(ByteBuffer buffer) throws IOException;

    /** Like {@link #receive}, where the sender does not matter. */
    default @Nullable InetSocketAddress receiveUnnamed(ByteBuffer buffer) throws IOException {
        return receive(buffer);
    }

    /** Has datagrams that are too long for their path dropped rather than fragmented, if the socket can. */
    void forbidFragments(boolean isIpv6) throws IOException;

    /** Has the kernel cut longer sends into datagrams of this size, or stop at 0. Returns whether it agreed. */
    boolean segment(int datagramBytes);

    /** Lets the kernel join one sender's datagrams into one read. Returns whether it agreed. */
    boolean joinReceived();

    /** Has all multicast leave by the interface with this address. */
    void pinMulticast(InetAddress local) throws IOException;

    /** Opens an unbound socket of the same kind. */
    UdpSocket openSibling(boolean isIpv6) throws IOException;

    /** Binds to a group's address beside its other members, and joins it on the interface with the local address. */
    void joinGroup(InetSocketAddress group, InetAddress local, int bufferBytes) throws IOException;

    /** Has the kernel drop what does not pass the filter. Returns whether it agreed. */
    boolean filter(GroupPort.Filter filter);

    IoHandlerFactory handlerFactory();

    /** Returns what to register with such a handler. Its events only end the handler's wait. */
    IoHandle handle();

    /** Returns the interest in arrivals. */
    IoOps listeningOps();

    /** Returns an interest in nothing that takes effect on a handler that already waits, if there is one. */
    @Nullable
    IoOps mutedOps();
}
