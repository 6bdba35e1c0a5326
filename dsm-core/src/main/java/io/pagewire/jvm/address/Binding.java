package io.pagewire.jvm.address;

import static io.pagewire.jvm.settings.Setting.wrong;

import io.pagewire.DsmConfig;
import io.pagewire.jvm.settings.Setting;
import io.pagewire.net.SocketAddresses;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Chooses where a node listens. Where that is every address, the kernel's routes pick the one that peers see. */
public final class Binding {
    private Binding() {}

    /** Takes the host that the node must reach, or be reached as. */
    public static InetSocketAddress choose(DsmConfig config, Locator target) {
        String host = config.bind().map(InetSocketAddress::getHostString).orElse("");
        int port = config.bind().map(InetSocketAddress::getPort).orElse(0);
        return new InetSocketAddress(
                host.isEmpty() ? derived(target) : stated(host, target),
                port == 0 && target.isThisNode() ? target.port() : port);
    }

    /** Says where rank 0 listens if a setting has moved it from the coordinator's address, or else nothing. */
    public static String detour(DsmConfig config, InetSocketAddress own) {
        if (config.rank().orElse(-1) != 0
                || config.bind().isEmpty()
                || config.fabric().isPresent()) return "";
        InetSocketAddress bind = config.bind().get();
        InetSocketAddress dialled = config.coordinator().orElseThrow();
        boolean isOtherPort = bind.getPort() != 0 && bind.getPort() != dialled.getPort();
        boolean isOtherHost = !bind.getHostString().isEmpty()
                && !bind.getHostString().equals(dialled.getHostString())
                && !own.getAddress().isAnyLocalAddress();
        if (!isOtherPort && !isOtherHost) return "";
        return "rank 0 listens on " + SocketAddresses.describe(own) + " (" + Setting.BIND + "), and is looked for at "
                + SocketAddresses.describe(dialled) + " (" + Setting.COORDINATOR + ")";
    }

    /** A name may stand for other addresses on other hosts, as 127.0.1.1 in Debian's /etc/hosts does. */
    private static InetAddress derived(Locator target) {
        if (target.fixed().isEmpty()) return everywhere(Routes.hasIpv6());
        InetAddress address = target.fixed().get();
        Optional<InetAddress> local =
                target.isThisNode() ? target.fixed().filter(Routes::isLocal) : Routes.sourceFor(address);
        return local.orElseGet(() -> everywhere(address instanceof Inet6Address));
    }

    /** IPv6's wildcard takes IPv4 too. */
    private static InetAddress everywhere(boolean withIpv6) {
        return Names.resolve(withIpv6 ? "::" : "0.0.0.0").get(0);
    }

    private static InetAddress stated(String host, Locator target) {
        String naming = Setting.BIND + " names " + host;
        boolean wantsIpv6 = target.fixed().orElse(null) instanceof Inet6Address;
        InetAddress address = usable(
                naming,
                addressesOf(host).stream()
                        .sorted(Comparator.comparing(each -> (each instanceof Inet6Address) != wantsIpv6))
                        .toList());
        if (!Routes.isLocal(address)) throw wrong(naming + ", which is not an address of this host");
        if (target.fixed().filter(InetAddress::isLoopbackAddress).isPresent() && !address.isLoopbackAddress()) {
            throw wrong(naming + ", but " + target + ", which keeps the job on loopback");
        }
        if (target.fixed().isPresent() && !target.isThisNode() && (address instanceof Inet6Address) != wantsIpv6) {
            throw wrong(naming + " and " + target + ", but one is IPv4 and the other IPv6");
        }
        return address;
    }

    private static List<InetAddress> addressesOf(String interfaceOrHost) {
        try {
            NetworkInterface device = NetworkInterface.getByName(interfaceOrHost);
            return device == null
                    ? Names.resolve(interfaceOrHost)
                    : device.inetAddresses().toList();
        } catch (SocketException e) {
            throw wrong("cannot list this host's interfaces: " + e.getMessage());
        }
    }

    /** Returns the first address that other hosts can be told of, or else says why there is none. */
    static InetAddress usable(String naming, List<InetAddress> addresses) {
        for (InetAddress address : addresses) {
            if (!Routes.needsScope(address) && !address.isMulticastAddress()) return address;
        }
        if (addresses.isEmpty()) throw wrong(naming + ", which is unknown or has no address");
        throw wrong(naming
                + (addresses.get(0).isMulticastAddress()
                        ? ", which is a multicast address"
                        : ", which is link-local and means nothing to other hosts: use a global or unique local"
                                + " (fd00::/8) address, or IPv4"));
    }
}
