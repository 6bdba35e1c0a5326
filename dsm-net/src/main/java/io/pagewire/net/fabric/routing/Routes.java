package io.pagewire.net.fabric.routing;

import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.RoutingKind;
import io.pagewire.net.fabric.profile.Settings;
import io.pagewire.net.fabric.profile.TopologyKind;
import io.pagewire.net.fabric.topology.Butterfly;
import io.pagewire.net.fabric.topology.CubeHierarchy;
import io.pagewire.net.fabric.topology.FatTree;
import io.pagewire.net.fabric.topology.Graph;
import io.pagewire.net.fabric.topology.Grid;
import io.pagewire.net.fabric.topology.Shape;
import io.pagewire.net.fabric.topology.Topology;
import org.jspecify.annotations.Nullable;

/**
 * How the packets of one class (requests or replies) find their way.
 *
 * @param direct the way to the destination
 * @param detour with Valiant's routing, the way to the router of a random node, which comes first
 * @param directShift how many virtual channels, the detour's, lie below those of the direct way
 * @param relays whether a random node receives and resends everything instead, as Valiant's routing must where a
 *     packet cannot turn round
 */
public record Routes(
        RoutingKind kind, Routing direct, @Nullable Routing detour, int directShift, boolean relays) {
    /** The profile's routing on so many virtual channels, or the topology's usual one. */
    public static Routes of(Settings settings, Topology topology, int vcs) {
        RoutingKind kind =
                settings.has(Key.ROUTING) ? settings.choice(Key.ROUTING, RoutingKind.class) : usual(topology);
        if ((kind == RoutingKind.UP_DOWN || kind == RoutingKind.UNRESTRICTED)
                && topology.shape() instanceof Graph graph
                && !graph.routes().isEmpty()) {
            String place = graph.routes().get(0).place();
            throw settings.error(Key.ROUTING, "would ignore the route at " + place + "; routing = table follows it");
        }
        Maker maker = new Maker(settings, topology);
        if (kind != RoutingKind.VALIANT) return new Routes(kind, maker.make(kind, vcs), null, 0, false);
        if (topology.shape() instanceof Butterfly) {
            return new Routes(kind, maker.make(usual(topology), vcs), null, 0, true);
        }
        Routing detour = maker.make(usual(topology), Math.max(1, vcs / 2));
        return new Routes(kind, maker.make(usual(topology), vcs - vcs / 2), detour, vcs / 2, false);
    }

    /** The virtual channels that it takes to keep all lanes apart. */
    public int lanes() {
        return direct.lanes() + (detour == null ? 0 : detour.lanes());
    }

    /** Whether it relies on escape channels. */
    public boolean escapes() {
        return kind == RoutingKind.MINIMAL_ADAPTIVE;
    }

    private static RoutingKind usual(Topology topology) {
        Shape shape = topology.shape();
        if (shape instanceof Grid || shape instanceof CubeHierarchy) return RoutingKind.DIMENSION_ORDER;
        if (shape instanceof FatTree) return RoutingKind.RANDOM_UP;
        if (shape instanceof Butterfly || topology.kind() == TopologyKind.DE_BRUIJN) return RoutingKind.DESTINATION_TAG;
        boolean isOpenGraph = shape instanceof Graph graph && graph.routes().isEmpty();
        return isOpenGraph && isTwoWay(topology) ? RoutingKind.UP_DOWN : RoutingKind.TABLE;
    }

    private static boolean isTwoWay(Topology topology) {
        return topology.cables().stream().allMatch(Topology.Cable::isTwoWay);
    }

    private record Maker(Settings settings, Topology topology) {
        Routing make(RoutingKind kind, int vcs) {
            Routing routing = switch (kind) {
                case DIMENSION_ORDER -> dimensionOrder(vcs);
                case WEST_FIRST -> topology.shape() instanceof Grid ? new Minimal(topology).westFirst(vcs) : null;
                case MINIMAL_ADAPTIVE -> adaptive(vcs);
                case UNRESTRICTED -> new Minimal(topology).unrestricted(vcs);
                case UP_DOWN -> isTwoWay(topology) ? new UpDown(topology, vcs) : null;
                case DESTINATION_TAG -> destinationTag(vcs);
                case RANDOM_UP -> topology.shape() instanceof FatTree tree ? randomUp(tree, vcs) : null;
                case TABLE -> new TableRouting(topology, vcs);
                case VALIANT -> throw new AssertionError("Valiant's routing is made of two others");
            };
            if (routing != null) return routing;
            throw settings.error(
                    Key.ROUTING,
                    "does not fit a " + topology.shape().description() + ", whose usual routing is "
                            + Key.spelling(usual(topology)));
        }

        private @Nullable Routing dimensionOrder(int vcs) {
            if (topology.shape() instanceof Grid grid) return new DimensionOrder(grid, vcs);
            if (!(topology.shape() instanceof CubeHierarchy cubes)) return null;
            return (router, state, target, hops) -> hops.add(cubes.port(router, target), Lanes.all(vcs), Routing.FRESH);
        }

        /** In a de Bruijn graph, shifting in the digits that are still missing is the one shortest path. */
        private @Nullable Routing destinationTag(int vcs) {
            if (topology.kind() == TopologyKind.DE_BRUIJN) return new TableRouting(topology, vcs);
            if (!(topology.shape() instanceof Butterfly fly)) return null;
            return (router, state, target, hops) -> hops.add(fly.port(router, target), Lanes.all(vcs), Routing.FRESH);
        }

        private static Routing randomUp(FatTree tree, int vcs) {
            return (router, state, target, hops) -> {
                int down = tree.portDown(router, target);
                if (down != Shape.NONE) {
                    hops.add(down, Lanes.all(vcs), Routing.FRESH);
                } else {
                    for (int up = 0; up < tree.upPorts(); up++) {
                        hops.add(tree.portUp(up), Lanes.all(vcs), Routing.FRESH);
                    }
                }
            };
        }

        private Routing adaptive(int vcs) {
            int lanes = make(usual(topology), 1).lanes();
            if (vcs <= lanes) {
                throw settings.error(
                        Key.VCS,
                        "is too few for minimal-adaptive routing, which takes " + (lanes + 1) + " here (" + lanes
                                + " to escape by), and twice that where replies have their own");
            }
            return new Minimal(topology).withEscape(make(usual(topology), lanes), vcs);
        }
    }
}
