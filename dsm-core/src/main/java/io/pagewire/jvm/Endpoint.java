package io.pagewire.jvm;

import io.pagewire.DsmConfig;
import io.pagewire.jvm.address.Binding;
import io.pagewire.jvm.address.Routes;
import io.pagewire.jvm.settings.Setting;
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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A node's open port. It joins a job, and fits the node to the company that it finds on its host. */
final class Endpoint {
    private final UdpHost socket;
    private final Host host;

    /** For the owner only. */
    private Neighbours neighbours = new Neighbours(1, 1, 1);

    /** The host is the socket itself, or a fabric's on top of it. */
    Endpoint(UdpHost socket, Host host) {
        this.socket = socket;
        this.host = host;
    }

    /** Returns how other nodes find rank 0, if this port is its own or they are on the same fabric. */
    Whereabouts asRankZero() {
        return Whereabouts.at(host instanceof FabricHost ? FabricHost.RANK_ZERO : address());
    }

    Node join(DsmConfig config, Whereabouts rankZero) {
        Resources resources = config.nodes() == 1 ? Resources.UNSHARED : Resources.ofThisProcess();
        Whereabouts whereabouts = new Whereabouts() {
            @Override
            public List<InetSocketAddress> coordinators() {
                List<InetSocketAddress> usable = new ArrayList<>();
                for (InetSocketAddress coordinator : rankZero.coordinators()) {
                    InetSocketAddress near = onOwnNetwork(coordinator);
                    if (speaks(near)) usable.add(near);
                }
                return usable;
            }

            @Override
            public String trouble() {
                if (coordinators().isEmpty() && !rankZero.coordinators().isEmpty()) {
                    return "the coordinator has no address in the IP version of " + Setting.BIND;
                }
                return Stream.of(rankZero.trouble(), Binding.detour(config, address()))
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining("; "));
            }

            @Override
            public Site site() {
                return resources.site();
            }

            @Override
            public void onJoined(Roster roster) {
                settle(roster, resources);
            }
        };
        Tuning tuning = Tuning.forNodes(config.nodes(), () -> Resources.shareOfMemory(neighbours));
        Node node = Node.join(host, config, tuning, whereabouts, new SplittableRandom().nextLong());
        if (host instanceof FabricHost onFabric) onFabric.onJoined(node.rank());
        return node;
    }

    private InetSocketAddress address() {
        return host.port().address();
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

    private void settle(Roster roster, Resources resources) {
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
