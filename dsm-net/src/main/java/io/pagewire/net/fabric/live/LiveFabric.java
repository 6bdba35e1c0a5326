package io.pagewire.net.fabric.live;

import io.pagewire.net.Host;
import io.pagewire.net.SocketAddresses;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.secure.Secret;
import io.pagewire.net.udp.UdpHost;
import io.pagewire.net.udp.UdpOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A {@link Router} on a socket, with a daemon thread. */
public final class LiveFabric implements AutoCloseable {
    /** Where a fabric listens unless it is told otherwise. */
    public static final String LOOPBACK = "127.0.0.1";

    private final Host host;
    private final Router router;

    private LiveFabric(Host host, Router router) {
        this.host = host;
        this.router = router;
    }

    /**
     * Starts to serve. The other arguments are the {@link Router}'s.
     *
     * @param address where to listen; port 0 is a free one
     * @param secret that of the nodes; without one the address must be on loopback
     */
    public static LiveFabric start(
            InetSocketAddress address,
            @Nullable Secret secret,
            Profile profile,
            IntUnaryOperator slowdownForNodes,
            Impairments impairments,
            Consumer<JobSummary> onJobEnded)
            throws IOException {
        Host host = UdpHost.bind(address, UdpOptions.DEFAULT.secret(secret).threadName("pagewire-fabric"));
        Router router = new Router(host.port(), profile, slowdownForNodes, impairments, onJobEnded);
        host.start(router);
        return new LiveFabric(host, router);
    }

    /** Returns the address of a port on {@link #LOOPBACK}. */
    public static InetSocketAddress onLoopback(int port) throws IOException {
        return new InetSocketAddress(InetAddress.getAllByName(LOOPBACK)[0], port);
    }

    static Host bind(int port, String threadName) throws IOException {
        return UdpHost.bind(onLoopback(port), UdpOptions.DEFAULT.threadName(threadName));
    }

    /** Returns the address as the nodes' setting wants it. */
    public String hostAndPort() {
        return SocketAddresses.describe(address());
    }

    InetSocketAddress address() {
        return host.port().address();
    }

    /** Waits until the router has stopped, and returns the error that stopped it, if any. */
    public Optional<Throwable> awaitStop() {
        return stopped(false);
    }

    /** Ends the job that has the fabric, if one does, and closes the socket. */
    @Override
    public void close() {
        stopped(true);
    }

    private Optional<Throwable> stopped(boolean isAsked) {
        host.enter();
        try {
            if (isAsked) router.stop();
            host.await(host::isStopped);
            return Optional.ofNullable(router.failure());
        } finally {
            host.exit();
        }
    }
}
