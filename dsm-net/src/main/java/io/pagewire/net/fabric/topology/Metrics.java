package io.pagewire.net.fabric.topology;

/**
 * The usual figures of a topology. A hop is a link between two routers.
 *
 * @param links between routers, a two-way link counting once
 * @param degree the most links that leave one router for others
 * @param diameter the most hops on the shortest path between two nodes
 * @param meanDistance over all ordered pairs of nodes, a node with itself included
 */
public record Metrics(int links, int degree, int diameter, double meanDistance) {
    public static Metrics of(Topology topology) {
        int[] receivers = new int[topology.routers()];
        for (int node = 0; node < topology.nodes(); node++) receivers[topology.exit(node)]++;
        int diameter = 0;
        double sum = 0;
        for (int target : topology.exitRouters()) {
            short[] distances = topology.distancesTo(target);
            for (int node = 0; node < topology.nodes(); node++) {
                diameter = Math.max(diameter, distances[topology.entry(node)]);
                sum += distances[topology.entry(node)] * receivers[target];
            }
        }
        int degree = 0;
        for (int router = 0; router < topology.routers(); router++) {
            int links = 0;
            for (int port = 0; port < topology.ports(router); port++) {
                if (topology.next(router, port) != Topology.NONE) links++;
            }
            degree = Math.max(degree, links);
        }
        return new Metrics(topology.cables().size(), degree, diameter, sum / topology.nodes() / topology.nodes());
    }
}
