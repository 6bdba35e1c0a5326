package io.pagewire.jvm.address;

import java.net.DatagramSocket;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Optional;

/** What this host's interfaces and routing table say. Nothing is sent to find out. */
public final class Routes {
    private static final int ANY_PORT = 9;

    private Routes() {}

    /** Returns the address that this host would send from, unless it has no route, or no address that peers can use. */
    public static Optional<InetAddress> sourceFor(InetAddress target) {
        if (target.isLoopbackAddress()) return Optional.of(target);
        try (DatagramSocket probe = new DatagramSocket()) {
            probe.connect(new InetSocketAddress(target, ANY_PORT));
            return Optional.of(probe.getLocalAddress()).filter(source -> !needsScope(source));
        } catch (SocketException | IllegalArgumentException e) {
            // The second is for an IPv6 address in a JVM without IPv6.
            return Optional.empty();
        }
    }

    public static boolean isLocal(InetAddress address) {
        try {
            return address.isLoopbackAddress()
                    || address.isAnyLocalAddress()
                    || NetworkInterface.getByInetAddress(address) != null;
        } catch (SocketException e) {
            return false;
        }
    }

    /** Returns whether an address holds only together with an interface, whose number differs from host to host. */
    static boolean needsScope(InetAddress address) {
        return address instanceof Inet6Address && address.isLinkLocalAddress();
    }

    static boolean hasIpv6() {
        try {
            return NetworkInterface.networkInterfaces()
                    .flatMap(NetworkInterface::inetAddresses)
                    .anyMatch(Inet6Address.class::isInstance);
        } catch (SocketException e) {
            return false;
        }
    }
}
