package io.pagewire.net.fabric.topology;

import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.Settings;
import io.pagewire.net.fabric.profile.TextFile;
import io.pagewire.net.fabric.profile.TopologyKind;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Makes a profile's topology for any number of nodes. Whichever of k and n is not given follows from that number. */
public final class Topologies {
    private final Settings settings;
    private final TopologyKind kind;
    private final @Nullable Graph graph;

    public Topologies(Settings settings) {
        this.settings = settings;
        kind = settings.choice(Key.TOPOLOGY, TopologyKind.class);
        graph = kind == TopologyKind.GRAPH ? GraphReader.read(TextFile.read(settings.text(Key.GRAPH))) : null;
        refuseIdleKeys();
        if (isHypercube() && k() != 2) throw settings.error(Key.K, "does not fit a hypercube, whose k is 2");
        if (settings.whole(Key.UP_PORTS, 1) > k()) {
            throw settings.error(Key.UP_PORTS, "is more than the " + k() + " ports down (k)");
        }
        if (fixedNodes().orElse(0) > Settings.NODE_LIMIT) {
            throw settings.error(sizingKey(), "makes more than " + Settings.NODE_LIMIT + " nodes");
        }
    }

    /** A key that this topology would ignore is a mistake. */
    private void refuseIdleKeys() {
        requireKind(Key.GRAPH, TopologyKind.GRAPH);
        requireKind(Key.UP_PORTS, TopologyKind.FAT_TREE);
        requireKind(Key.DEGREE, TopologyKind.CHORDAL_RING);
        requireKind(Key.CHORD, TopologyKind.CHORDAL_RING);
        if (isSwitched()) refuse(Key.NODES_PER_ROUTER);
        if (graph != null) {
            refuse(Key.K);
            refuse(Key.N);
        }
        if (isFlat() && n() > 1 && !settings.has(Key.K)) {
            throw settings.error(
                    Key.N, "means nothing to a " + Key.spelling(kind) + " without k; the number of nodes is -n");
        }
    }

    private void requireKind(Key key, TopologyKind needed) {
        if (kind != needed && settings.has(key)) throw settings.error(key, "needs topology = " + Key.spelling(needed));
    }

    private void refuse(Key key) {
        if (settings.has(key)) throw settings.error(key, "does not apply to a " + Key.spelling(kind));
    }

    /** The places for nodes, if the keys leave nothing to size. */
    public OptionalInt fixedNodes() {
        if (graph != null) return OptionalInt.of(graph.groups() * nodesPerRouter());
        if (kind == TopologyKind.HIERARCHICAL_HYPERCUBE || !settings.has(sizingKey())) return OptionalInt.empty();
        long places = (long) Sizes.power(k(), n()) * (isSwitched() ? 1 : nodesPerRouter());
        return OptionalInt.of((int) Math.min(places, Integer.MAX_VALUE));
    }

    public Topology build(int nodes) {
        int places = fixedNodes().orElse(nodes);
        if (nodes > places) throw settings.error(sizingKey(), "has room for " + places + " nodes, not " + nodes);
        int perRouter = switch (kind) {
            case BUS, CROSSBAR -> places;
            case TREE, FAT_TREE, BUTTERFLY -> k();
            default -> nodesPerRouter();
        };
        Topology topology = new Topology(kind, shape(Sizes.divideUp(places, perRouter)), nodes, perRouter);
        if (graph != null) requireConnected(topology);
        return topology;
    }

    /** The shape in which at least so many routers take nodes. */
    private Shape shape(int routers) {
        return switch (kind) {
            case BUS, CROSSBAR -> new Hub(kind == TopologyKind.BUS);
            case LINE, RING -> Grid.cube(routers, 1, kind == TopologyKind.RING);
            case ONE_WAY_RING -> Circle.oneWayRing(routers);
            case CHORDAL_RING -> chordalRing(routers);
            case HIERARCHICAL_RING -> new RingHierarchy(Math.max(2, Sizes.root(routers, n())), n(), routers);
            case BARREL_SHIFTER -> Circle.barrelShifter(routers);
            case COMPLETE -> Circle.complete(routers);
            case MESH, TORUS ->
                settings.has(Key.K)
                        ? Grid.cube(k(), n(), kind == TopologyKind.TORUS)
                        : Grid.holding(routers, n(), kind == TopologyKind.TORUS);
            case HYPERCUBE, BRISTLED_HYPERCUBE -> Grid.cube(2, Sizes.digits(routers, 2), false);
            case HIERARCHICAL_HYPERCUBE -> cubeHierarchy(Sizes.digits(routers, 2));
            case TREE -> new FatTree(k(), 1, 1 + Sizes.digits(routers, k()), routers);
            case FAT_TREE ->
                new FatTree(k(), settings.whole(Key.UP_PORTS, k()), 1 + Sizes.digits(routers, k()), routers);
            case BUTTERFLY -> new Butterfly(k(), 1 + Sizes.digits(routers, k()));
            case DE_BRUIJN -> Circle.deBruijn(k(), Sizes.digits(routers, k()));
            case GRAPH -> Objects.requireNonNull(graph);
        };
    }

    /** Two cubes need no meta-routers: the spare ports join them directly. */
    private Shape cubeHierarchy(int dimensions) {
        return dimensions <= n() + 1 ? Grid.cube(2, dimensions, false) : new CubeHierarchy(n(), dimensions - n());
    }

    private Shape chordalRing(int routers) {
        int root = (int) Math.sqrt(routers);
        if (settings.whole(Key.DEGREE, 4) == 4) {
            return Circle.chordalRing(routers, 4, settings.whole(Key.CHORD, Math.max(2, root)));
        }
        // Chords pair even routers with odd ones.
        int chord = settings.whole(Key.CHORD, Math.max(3, (root - 1) | 1));
        if (chord % 2 == 0) throw settings.error(Key.CHORD, "must be odd in a ring of degree 3");
        return Circle.chordalRing(routers + routers % 2, 3, chord);
    }

    private void requireConnected(Topology topology) {
        for (int to = 0; to < topology.routers(); to++) {
            short[] distances = topology.distancesTo(to);
            for (int from = 0; from < distances.length; from++) {
                if (distances[from] == Topology.FAR) {
                    throw settings.error(
                            Key.GRAPH,
                            "has no path from " + TextFile.quote(topology.name(from)) + " to "
                                    + TextFile.quote(topology.name(to)));
                }
            }
        }
    }

    /** The key that fixes the size once it is given, since the other has a default. */
    private Key sizingKey() {
        return switch (kind) {
            case GRAPH -> Key.GRAPH;
            case HYPERCUBE, BRISTLED_HYPERCUBE, TREE, FAT_TREE, BUTTERFLY, DE_BRUIJN -> Key.N;
            default -> Key.K;
        };
    }

    private int k() {
        return settings.whole(Key.K, kind == TopologyKind.FAT_TREE ? 4 : 2);
    }

    private int n() {
        return settings.whole(
                Key.N,
                switch (kind) {
                    case MESH, TORUS, HIERARCHICAL_RING -> 2;
                    case HIERARCHICAL_HYPERCUBE -> 3;
                    default -> 1;
                });
    }

    private int nodesPerRouter() {
        return settings.whole(Key.NODES_PER_ROUTER, isHypercube() && kind != TopologyKind.HYPERCUBE ? 2 : 1);
    }

    private boolean isHypercube() {
        return switch (kind) {
            case HYPERCUBE, BRISTLED_HYPERCUBE, HIERARCHICAL_HYPERCUBE -> true;
            default -> false;
        };
    }

    /** Whether the shape has no dimensions or levels, so that n is only the exponent of k^n. */
    private boolean isFlat() {
        return switch (kind) {
            case BUS, CROSSBAR, LINE, RING, ONE_WAY_RING, CHORDAL_RING, BARREL_SHIFTER, COMPLETE -> true;
            default -> false;
        };
    }

    /** Whether the shape itself says how many nodes a router has. */
    private boolean isSwitched() {
        return switch (kind) {
            case BUS, CROSSBAR, TREE, FAT_TREE, BUTTERFLY -> true;
            default -> false;
        };
    }
}
