package io.pagewire.jvm;

import static io.pagewire.jvm.settings.Setting.wrong;
import static java.util.function.Predicate.not;

import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.jvm.address.Binding;
import io.pagewire.jvm.address.Locator;
import io.pagewire.jvm.settings.Setting;
import io.pagewire.net.Host;
import io.pagewire.net.SocketAddresses;
import io.pagewire.net.fabric.live.Applicant;
import io.pagewire.net.fabric.live.FabricHost;
import io.pagewire.net.udp.UdpHost;
import io.pagewire.net.udp.UdpOptions;
import io.pagewire.node.Node;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;

/** Puts nodes on UDP sockets. */
final class Hosts {
    private static final InetSocketAddress ANY_LOOPBACK_PORT =
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private Hosts() {}

    /** Joins the job that the settings describe. */
    static Node join(DsmConfig config) {
        if (config.nodes() == 1 || config.fabric().isPresent()) {
            Endpoint endpoint = bindLocally(config);
            return endpoint.join(config, endpoint.asRankZero());
        }
        checkJvm();
        try (Locator coordinator = Locator.ofCoordinator(config)) {
            UdpHost socket = listen(config, Binding.choose(config, coordinator));
            return new Endpoint(socket, socket).join(config, coordinator);
        }
    }

    /** Opens a port that needs no coordinator's address: any on loopback, or a seat on the fabric. */
    static Endpoint bindLocally(DsmConfig config) {
        checkJvm();
        if (config.fabric().isEmpty()) {
            UdpHost socket = listen(config, ANY_LOOPBACK_PORT);
            return new Endpoint(socket, socket);
        }
        try (Locator fabric = Locator.ofFabric(config)) {
            return attachToAny(config, fabric);
        }
    }

    /** A fabric has one address, so those of its name are tried in turn. The first failure is the one reported. */
    private static Endpoint attachToAny(DsmConfig config, Locator fabric) {
        long deadlineNs = System.nanoTime() + config.joinTimeout().toNanos();
        InetSocketAddress router = fabric.awaitAddresses(config.joinTimeout()).get(0);
        Set<InetSocketAddress> tried = new HashSet<>();
        DsmException first = null;
        while (true) {
            UdpHost socket = listen(config, Binding.choose(config, fabric));
            try {
                return new Endpoint(socket, attach(config, socket, router));
            } catch (DsmException e) {
                if (first == null) first = e;
            }
            tried.add(router);
            Optional<InetSocketAddress> next =
                    fabric.coordinators().stream().filter(not(tried::contains)).findFirst();
            if (next.isEmpty() || System.nanoTime() - deadlineNs >= 0) throw first;
            router = next.get();
        }
    }

    /** On a fabric nobody listens at the coordinator's address. Its port only tells this job from others. */
    private static Host attach(DsmConfig config, UdpHost socket, InetSocketAddress fabric) {
        Applicant applicant = new Applicant(
                Objects.hash(config.job(), config.coordinator().map(InetSocketAddress::getPort)),
                config.nodes(),
                config.rank().orElse(Applicant.NO_RANK),
                config.failureTimeout().toNanos());
        return FabricHost.attach(
                socket,
                fabric,
                applicant,
                new SplittableRandom().nextLong(),
                config.joinTimeout().toNanos(),
                (trouble, wasSeated) -> new DsmException(
                        wasSeated ? Reason.NODE_LOST : Reason.JOIN,
                        DsmException.NO_RANK,
                        trouble + " (" + Setting.FABRIC + ")"));
    }

    private static UdpHost listen(DsmConfig config, InetSocketAddress address) {
        int rank = config.rank().orElse(DsmException.NO_RANK);
        UdpOptions options = UdpOptions.DEFAULT
                .io(UdpOptions.Io.valueOf(config.io().name()))
                // A fabric's profile, not the network under it, decides how long datagrams are.
                .maxMtu(config.fabric().isPresent() ? UdpOptions.FRAGMENTING : config.mtu())
                .receiveBufferBytes(config.receiveBufferBytes())
                // Until the roster tells.
                .localProcesses(config.nodes())
                .secret(config.secret().orElse(null))
                .threadName("pagewire-service");
        try {
            return UdpHost.bind(address, options);
        } catch (IOException e) {
            String message = "cannot listen on " + SocketAddresses.describe(address) + ": " + e.getMessage();
            boolean mayBeTaken = rank == 0 && address.getPort() != 0 && e instanceof BindException;
            throw new DsmException(
                    Reason.JOIN, rank, message + (mayBeTaken ? " (is another rank 0 running here?)" : ""), e);
        }
    }

    private static void checkJvm() {
        Module agrona = DirectBuffer.class.getModule();
        if (!Object.class.getModule().isExported("jdk.internal.misc", agrona)) {
            throw wrong("Pagewire keeps its pages off-heap, which needs this option on the java command line: "
                    + "--add-opens java.base/jdk.internal.misc="
                    + (agrona.isNamed() ? agrona.getName() : "ALL-UNNAMED"));
        }
        if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) throw wrong("Pagewire needs a little-endian processor");
    }
}
