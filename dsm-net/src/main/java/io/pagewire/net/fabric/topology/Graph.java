package io.pagewire.net.fabric.topology;

import java.util.List;

/** A shape that a user has written down, with named routers. */
public final class Graph implements Shape {
    /** An entry of a routing table: at one router, packets for another leave for a neighbour. */
    public record Route(String place, int at, int to, int next) {}

    private final String file;
    private final List<String> names;
    private final int[][] links;
    private final int[] withNodes;
    private final List<Route> routes;

    Graph(String file, List<String> names, int[][] links, int[] withNodes, List<Route> routes) {
        this.file = file;
        this.names = names;
        this.links = links;
        this.withNodes = withNodes;
        this.routes = routes;
    }

    public List<Route> routes() {
        return routes;
    }

    String name(int router) {
        return names.get(router);
    }

    int groups() {
        return withNodes.length;
    }

    @Override
    public String description() {
        return "graph from " + file;
    }

    @Override
    public int routers() {
        return links.length;
    }

    @Override
    public int[] neighbours(int router) {
        return links[router].clone();
    }

    @Override
    public int entry(int group) {
        return withNodes[group];
    }
}
