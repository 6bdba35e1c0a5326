package io.pagewire.net.udp;

import io.pagewire.net.DatagramPort;
import java.net.InetSocketAddress;

/**
 * How to set up a {@link UdpHost}.
 *
 * @param io which of Netty's transports to use
 * @param maxDatagramBytes the largest datagram to send
 * @param receiveBufferBytes the receive buffer to ask for; the system may grant less
 * @param localProcesses how many nodes share this machine's cores, this one included
 * @param threadName the name of the service thread
 * @param isLoopbackOnly whether other addresses are refused
 */
public record UdpOptions(
        Io io,
        int maxDatagramBytes,
        int receiveBufferBytes,
        int localProcesses,
        String threadName,
        boolean isLoopbackOnly) {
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
        if (localProcesses < 1) throw new IllegalArgumentException("there cannot be " + localProcesses + " processes");
    }

    public UdpOptions(Io io, int maxDatagramBytes, int receiveBufferBytes, int localProcesses, String threadName) {
        this(io, maxDatagramBytes, receiveBufferBytes, localProcesses, threadName, true);
    }

    public UdpOptions io(Io io) {
        return new UdpOptions(io, maxDatagramBytes, receiveBufferBytes, localProcesses, threadName, isLoopbackOnly);
    }

    public UdpOptions maxDatagramBytes(int bytes) {
        return new UdpOptions(io, bytes, receiveBufferBytes, localProcesses, threadName, isLoopbackOnly);
    }

    public UdpOptions receiveBufferBytes(int bytes) {
        return new UdpOptions(io, maxDatagramBytes, bytes, localProcesses, threadName, isLoopbackOnly);
    }

    public UdpOptions localProcesses(int count) {
        return new UdpOptions(io, maxDatagramBytes, receiveBufferBytes, count, threadName, isLoopbackOnly);
    }

    public UdpOptions threadName(String name) {
        return new UdpOptions(io, maxDatagramBytes, receiveBufferBytes, localProcesses, name, isLoopbackOnly);
    }

    /** Lifts the limit to loopback, for tests in network namespaces. No setting leads here: nothing is encrypted. */
    public UdpOptions onIsolatedNetwork() {
        return new UdpOptions(io, maxDatagramBytes, receiveBufferBytes, localProcesses, threadName, false);
    }

    /** Returns whether a host may bind or send to this address. */
    boolean allows(InetSocketAddress address) {
        if (address.isUnresolved()) return false;
        return isLoopbackOnly
                ? address.getAddress().isLoopbackAddress()
                : !address.getAddress().isMulticastAddress();
    }
}
