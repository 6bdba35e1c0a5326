package io.pagewire.jvm;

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

    private static final int CASE_BIT = 'a' ^ 'A';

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

    /**
     * Resolves a name once more, past the JVM's cache, which keeps a failure for 10 s and an answer for 30 s and can
     * be changed only for the whole application. That cache tells capitals from small letters, and name servers do
     * not. Where a resolver does, the name as it was given still answers.
     */
    static List<InetAddress> resolveAgain(String host, int attempt) {
        List<InetAddress> fresh = resolve(respell(host, attempt));
        return fresh.isEmpty() ? resolve(host) : fresh;
    }

    /** Each bit of the number changes the case of one letter. */
    private static String respell(String host, int number) {
        char[] spelling = host.toCharArray();
        int bits = number;
        for (int i = 0; i < spelling.length; i++) {
            if (!Character.isLetter(spelling[i])) continue;
            if ((bits & 1) != 0) spelling[i] = (char) (spelling[i] ^ CASE_BIT);
            bits >>>= 1;
        }
        return new String(spelling);
    }
}
