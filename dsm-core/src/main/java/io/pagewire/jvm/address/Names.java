package io.pagewire.jvm.address;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the hosts in settings into addresses. */
final class Names {
    private static final Pattern LITERAL = Pattern.compile("[\\d.]+|.*:.*");
    private static final Pattern LOCALHOST =
            Pattern.compile("(?i)(ip6-|.*\\.)?localhost[46]?(\\.localdomain[46]?)?\\.?|ip6-loopback");

    private Names() {}

    static boolean isLiteral(String host) {
        return LITERAL.matcher(host).matches();
    }

    static boolean isLocalhost(String host) {
        return LOCALHOST.matcher(host).matches();
    }

    /** Returns a host's addresses, or none. IPv4 comes first, so that nodes agree whatever their JVMs prefer. */
    static List<InetAddress> resolve(String host) {
        try {
            // Only a link-local address has a scope, and those are refused as such, whether or not the interface
            // exists.
            return Stream.of(InetAddress.getAllByName(host.replaceFirst("%.*", "")))
                    .distinct()
                    .sorted(Comparator.comparing(Inet6Address.class::isInstance))
                    .toList();
        } catch (UnknownHostException e) {
            return List.of();
        }
    }
}
