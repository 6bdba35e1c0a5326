package io.pagewire.jvm;

import io.pagewire.DsmConfig;
import io.pagewire.membership.Neighbours;
import io.pagewire.membership.Roster;
import io.pagewire.membership.Site;
import io.pagewire.membership.Whereabouts;
import io.pagewire.net.Host;
import io.pagewire.net.fabric.live.FabricHost;
import io.pagewire.net.udp.UdpHost;
import io.pagewire.node.Node;
import io.pagewire.node.Tuning;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** A node's open port. It joins a job, and fits the node to the company that it finds on its host. */
final class Endpoint {
    private final UdpHost socket;
    private final Host host;
    private final Resources resources = Resources.ofThisProcess();

    /** For the owner only. */
    private Neighbours neighbours = new Neighbours(1, 1, 1);

    /** The host is the socket itself, or a fabric's on top of it. */
    Endpoint(UdpHost socket, Host host) {
        this.socket = socket;
        this.host = host;
    }

    InetSocketAddress address() {
        return host.port().address();
    }

    Node join(DsmConfig config, InetSocketAddress coordinator) {
        List<InetSocketAddress> only = List.of(host instanceof FabricHost ? FabricHost.RANK_ZERO : coordinator);
        return join(config, () -> only, () -> "");
    }

    Node join(DsmConfig config, Supplier<List<InetSocketAddress>> coordinators, Supplier<String> trouble) {
        Whereabouts whereabouts = new Whereabouts() {
            @Override
            public List<InetSocketAddress> coordinators() {
                return coordinators.get().stream()
                        .map(Endpoint.this::onOwnNetwork)
                        .filter(Endpoint.this::speaks)
                        .toList();
            }

            @Override
            public String trouble() {
                boolean isCutOff =
                        coordinators().isEmpty() && !coordinators.get().isEmpty();
                return isCutOff ? "the coordinator has no address in the IP version of " + Setting.BIND : trouble.get();
            }

            @Override
            public Site site() {
                return resources.site();
            }

            @Override
            public void onJoined(Roster roster) {
                settle(roster);
            }
        };
        Tuning tuning = Tuning.forNodes(config.nodes(), () -> Resources.shareOfMemory(neighbours));
        Node node = Node.join(host, config, tuning, whereabouts, new SplittableRandom().nextLong());
        if (host instanceof FabricHost onFabric) onFabric.onJoined(node.rank());
        return node;
    }

    /** A name that leads to loopback means this host, where rank 0 is likely to be bound as this node is. */
    private InetSocketAddress onOwnNetwork(InetSocketAddress coordinator) {
        InetAddress own = address().getAddress();
        boolean isBoundOffLoopback = !own.isLoopbackAddress() && !own.isAnyLocalAddress();
        return isBoundOffLoopback && coordinator.getAddress().isLoopbackAddress()
                ? new InetSocketAddress(own, coordinator.getPort())
                : coordinator;
    }

    private boolean speaks(InetSocketAddress peer) {
        InetAddress own = address().getAddress();
        boolean isIpv4 = own instanceof Inet4Address;
        return isIpv4 == (peer.getAddress() instanceof Inet4Address) || (!isIpv4 && own.isAnyLocalAddress());
    }

    private void settle(Roster roster) {
        neighbours = roster.neighbours();
        socket.setLocalProcesses(resources.rivalsForCores(neighbours));
        if (host instanceof FabricHost || !address().getAddress().isAnyLocalAddress()) return;
        // The interface that leads to the other hosts, if there are any.
        roster.members().stream()
                .map(InetSocketAddress::getAddress)
                .filter(member -> !member.isAnyLocalAddress())
                .distinct()
                .limit(neighbours.onHost() + 1L)
                .min(Comparator.comparing(Routes::isLocal))
                .flatMap(Routes::sourceFor)
                .ifPresent(socket::setMulticastSource);
    }
}
