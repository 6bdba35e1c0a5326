package io.pagewire.net.udp;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.secure.Secret;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * How to set up a {@link UdpHost}.
 *
 * @param io which of Netty's transports to use
 * @param maxDatagramBytes the largest datagram to send
 * @param maxMtu the largest IP packet to send, if the interface allows it, or {@link #FRAGMENTING}
 * @param receiveBufferBytes the receive buffer to ask for; the system may grant less
 * @param localProcesses how many nodes share this machine's cores, this one included
 * @param threadName the name of the service thread
 * @param secret what to seal every datagram under; without one, only loopback addresses are allowed
 */
public record UdpOptions(
        Io io,
        int maxDatagramBytes,
        int maxMtu,
        int receiveBufferBytes,
        int localProcesses,
        String threadName,
        @Nullable Secret secret) {
    /** In place of an MTU: datagrams keep their size on any path, and IP cuts up those that do not fit. */
    public static final int FRAGMENTING = 0;

    /** The packet that every IPv4 host must accept. */
    public static final int MIN_MTU = 576;

    /** Loopback's MTU on Linux, and so no bound at all. */
    public static final int MAX_MTU = 65_536;

    /** Fit for loopback, which carries the largest datagrams whole, even under IPv6's longer header. */
    public static final UdpOptions DEFAULT = new UdpOptions(Io.AUTO, 65_488, 4 << 20, 1, "pagewire-net");

    /** One of Netty's transports. */
    public enum Io {
        /** Epoll where it is available and the JVM allows native code, else NIO. */
        AUTO,
        EPOLL,
        NIO
    }

    public UdpOptions {
        DatagramPort.checkSizes(maxDatagramBytes, receiveBufferBytes);
        if (maxMtu != FRAGMENTING && (maxMtu < MIN_MTU || maxMtu > MAX_MTU)) {
            throw new IllegalArgumentException("an MTU must be " + MIN_MTU + " to " + MAX_MTU + ", not " + maxMtu);
        }
        if (localProcesses < 1) throw new IllegalArgumentException("there cannot be " + localProcesses + " processes");
    }

    public UdpOptions(Io io, int maxDatagramBytes, int receiveBufferBytes, int localProcesses, String threadName) {
        this(io, maxDatagramBytes, FRAGMENTING, receiveBufferBytes, localProcesses, threadName, null);
    }

    public UdpOptions io(Io io) {
        return new UdpOptions(io, maxDatagramBytes, maxMtu, receiveBufferBytes, localProcesses, threadName, secret);
    }

    public UdpOptions maxDatagramBytes(int bytes) {
        return new UdpOptions(io, bytes, maxMtu, receiveBufferBytes, localProcesses, threadName, secret);
    }

    /** Keeps each datagram within one IP packet, of at most this size and the interface's MTU. */
    public UdpOptions maxMtu(int bytes) {
        return new UdpOptions(io, maxDatagramBytes, bytes, receiveBufferBytes, localProcesses, threadName, secret);
    }

    public UdpOptions receiveBufferBytes(int bytes) {
        return new UdpOptions(io, maxDatagramBytes, maxMtu, bytes, localProcesses, threadName, secret);
    }

    public UdpOptions localProcesses(int count) {
        return new UdpOptions(io, maxDatagramBytes, maxMtu, receiveBufferBytes, count, threadName, secret);
    }

    public UdpOptions threadName(String name) {
        return new UdpOptions(io, maxDatagramBytes, maxMtu, receiveBufferBytes, localProcesses, name, secret);
    }

    /** Seals every datagram, which is the only way off loopback. */
    public UdpOptions secret(@Nullable Secret secret) {
        return new UdpOptions(io, maxDatagramBytes, maxMtu, receiveBufferBytes, localProcesses, threadName, secret);
    }

    /** Returns whether a host may bind or send to this address. */
    boolean allows(InetSocketAddress address) {
        if (address.isUnresolved()) return false;
        return secret == null
                ? address.getAddress().isLoopbackAddress()
                : !address.getAddress().isMulticastAddress();
    }
}
