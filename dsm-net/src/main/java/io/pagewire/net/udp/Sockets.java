package io.pagewire.net.udp;

import io.netty.channel.ChannelException;
import io.netty.channel.epoll.Epoll;
import io.netty.util.Version;
import java.io.IOException;

/** Chooses between epoll and NIO. */
final class Sockets {
    private static final int FIRST_JDK_THAT_RESTRICTS_JNI = 24;

    private Sockets() {}

    static UdpSocket open(UdpOptions.Io io, boolean isIpv6) throws IOException {
        boolean triesEpoll = io == UdpOptions.Io.EPOLL || (io == UdpOptions.Io.AUTO && mayLoadNativeCode());
        try {
            if (triesEpoll && Epoll.isAvailable()) return new EpollSocket(isIpv6);
            if (io != UdpOptions.Io.EPOLL) return new NioSocket(isIpv6);
        } catch (ChannelException | UnsupportedOperationException e) {
            throw new IOException("cannot open a socket: " + e.getMessage(), e);
        }
        throw new IOException("epoll is not available here; use NIO", Epoll.unavailabilityCause());
    }

    /** Returns whether Netty can load its library without a warning from the JVM. */
    private static boolean mayLoadNativeCode() {
        if (Runtime.version().feature() < FIRST_JDK_THAT_RESTRICTS_JNI) return true;
        try {
            return (Boolean) Module.class.getMethod("isNativeAccessEnabled").invoke(Version.class.getModule());
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}
