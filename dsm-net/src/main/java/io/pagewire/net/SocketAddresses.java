package io.pagewire.net;

import java.net.InetSocketAddress;

/** Socket addresses in messages to the user. */
public final class SocketAddresses {
    private SocketAddresses() {}

    /** Returns {@code host:port} as a setting would give it. It never asks a name server. */
    public static String describe(InetSocketAddress address) {
        String host = address.getHostString();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
