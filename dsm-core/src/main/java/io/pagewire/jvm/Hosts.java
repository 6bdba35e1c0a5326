package io.pagewire.jvm;

import com.sun.management.OperatingSystemMXBean;
import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.net.Host;
import io.pagewire.net.fabric.live.Applicant;
import io.pagewire.net.fabric.live.FabricHost;
import io.pagewire.net.udp.UdpHost;
import io.pagewire.net.udp.UdpOptions;
import io.pagewire.node.Node;
import io.pagewire.node.Tuning;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.SplittableRandom;
import org.agrona.DirectBuffer;

/** Puts nodes on UDP sockets. */
final class Hosts {
    static final InetSocketAddress ANY_LOOPBACK_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    /** What a JVM takes beside its heap: code, classes, stacks and socket queues. */
    private static final long JVM_OWN_BYTES = 128L << 20;

    private Hosts() {}

    static InetSocketAddress coordinatorOf(DsmConfig config) {
        if (config.nodes() == 1) return ANY_LOOPBACK_PORT;
        return resolve(Setting.COORDINATOR, config.coordinator().orElseThrow());
    }

    private static InetSocketAddress resolve(Setting<?> source, InetSocketAddress stated) {
        InetSocketAddress address = new InetSocketAddress(stated.getHostString(), stated.getPort());
        String setting = source + " names the host " + stated.getHostString();
        if (address.isUnresolved()) throw wrong(setting + ", which is unknown");
        if (!address.getAddress().isLoopbackAddress()) {
            throw wrong(setting + ", but this version runs on loopback only: use 127.0.0.1");
        }
        return address;
    }

    /** Binds the coordinator's own port for rank 0, and any port beside it for the others. */
    static Host bind(DsmConfig config, InetSocketAddress coordinator) {
        checkJvm();
        if (config.fabric().isPresent()) {
            return attach(config, resolve(Setting.FABRIC, config.fabric().get()));
        }
        boolean isRankZero = config.rank().orElse(DsmException.NO_RANK) == 0;
        return listen(config, isRankZero ? coordinator : new InetSocketAddress(coordinator.getAddress(), 0));
    }

    /** On a fabric nobody listens at the coordinator's address. Its port only tells this job from others. */
    private static Host attach(DsmConfig config, InetSocketAddress fabric) {
        Applicant applicant = new Applicant(
                Objects.hash(config.job(), config.coordinator().map(InetSocketAddress::getPort)),
                config.nodes(),
                config.rank().orElse(Applicant.NO_RANK),
                config.failureTimeout().toNanos());
        return FabricHost.attach(
                listen(config, new InetSocketAddress(fabric.getAddress(), 0)),
                fabric,
                applicant,
                new SplittableRandom().nextLong(),
                config.joinTimeout().toNanos(),
                (trouble, wasSeated) -> new DsmException(
                        wasSeated ? Reason.NODE_LOST : Reason.JOIN,
                        DsmException.NO_RANK,
                        trouble + " (" + Setting.FABRIC + ")"));
    }

    private static Host listen(DsmConfig config, InetSocketAddress address) {
        int rank = config.rank().orElse(DsmException.NO_RANK);
        UdpOptions options = UdpOptions.DEFAULT
                .io(UdpOptions.Io.valueOf(config.io().name()))
                // A fabric's profile, not the network under it, decides how long datagrams are.
                .maxMtu(config.fabric().isPresent() ? UdpOptions.FRAGMENTING : config.mtu())
                .receiveBufferBytes(config.receiveBufferBytes())
                .localProcesses(config.nodes())
                .threadName("pagewire-service");
        try {
            return UdpHost.bind(address, options);
        } catch (IOException e) {
            throw new DsmException(
                    Reason.JOIN,
                    rank,
                    "cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + e.getMessage(),
                    e);
        }
    }

    static Node join(Host host, DsmConfig config, InetSocketAddress coordinator) {
        InetSocketAddress rankZero = coordinator.getPort() == 0 ? host.port().address() : coordinator;
        Node node = Node.join(
                host,
                config,
                Tuning.forNodes(config.nodes(), () -> shareOfMemory(config.nodes())),
                host instanceof FabricHost ? FabricHost.RANK_ZERO : rankZero,
                new SplittableRandom().nextLong());
        if (host instanceof FabricHost onFabric) onFabric.onJoined(node.rank());
        return node;
    }

    /** Returns one node's share of what the container or machine has beside the heap. All nodes run on this one. */
    private static long shareOfMemory(int nodes) {
        long total =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        long heap = Math.min(Runtime.getRuntime().maxMemory(), total / 2);
        return (total - heap) / nodes - JVM_OWN_BYTES;
    }

    private static void checkJvm() {
        if (!Object.class.getModule().isExported("jdk.internal.misc", DirectBuffer.class.getModule())) {
            throw wrong("Pagewire keeps its pages off-heap, which needs this option on the java command line: "
                    + "--add-opens java.base/jdk.internal.misc=ALL-UNNAMED");
        }
        if (ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) throw wrong("Pagewire needs a little-endian processor");
    }

    private static DsmException wrong(String message) {
        return new DsmException(Reason.SETTINGS, DsmException.NO_RANK, message);
    }
}
