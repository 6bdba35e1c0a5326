package io.pagewire.net.udp;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.util.Collections;

/**
 * What a socket's address says about the datagrams that can leave it in one packet.
 *
 * @param sureBytes what every path carries
 * @param maxBytes what the interface carries
 */
record DatagramSizes(int sureBytes, int maxBytes) {
    private static final int IPV4_AND_UDP_HEADER_BYTES = 28;
    private static final int IPV6_AND_UDP_HEADER_BYTES = 48;
    private static final int MIN_IPV6_MTU = 1280;

    static DatagramSizes of(InetAddress local, UdpOptions options) throws IOException {
        int allowedBytes = options.maxDatagramBytes();
        if (options.maxMtu() == UdpOptions.FRAGMENTING) return new DatagramSizes(allowedBytes, allowedBytes);
        boolean isIpv6 = local instanceof Inet6Address;
        int headerBytes = isIpv6 ? IPV6_AND_UDP_HEADER_BYTES : IPV4_AND_UDP_HEADER_BYTES;
        int maxBytes = Math.min(allowedBytes, Math.min(options.maxMtu(), interfaceMtu(local)) - headerBytes);
        // IPv6's wildcard has IPv4 peers too.
        int sureBytes = (isIpv6 && !local.isAnyLocalAddress() ? MIN_IPV6_MTU : UdpOptions.MIN_MTU) - headerBytes;
        // On loopback the interface is the whole path.
        return new DatagramSizes(local.isLoopbackAddress() ? maxBytes : Math.min(sureBytes, maxBytes), maxBytes);
    }

    /** Returns whether a path may carry less than the interface does. */
    boolean needProbing() {
        return sureBytes < maxBytes;
    }

    /** An address that no interface lists, such as the wildcard, gets the largest MTU of those that it may use. */
    private static int interfaceMtu(InetAddress local) throws IOException {
        NetworkInterface own = NetworkInterface.getByInetAddress(local);
        int mtu = own == null ? 0 : own.getMTU();
        if (own == null) {
            for (NetworkInterface any : Collections.list(NetworkInterface.getNetworkInterfaces())) {
                if (any.isLoopback() == local.isLoopbackAddress()) mtu = Math.max(mtu, any.getMTU());
            }
        }
        return mtu > 0 ? Math.max(mtu, UdpOptions.MIN_MTU) : UdpOptions.MAX_MTU;
    }
}
