package io.pagewire.apps.kernels.splash.barnes;

import java.util.stream.IntStream;

/** One worker's bodies: the tree's order is cut into runs that cost the same in the last step. */
final class Zone {
    private final Octree tree;
    private final double fromCost;
    private final double toCost;
    private final IntStream.Builder found = IntStream.builder();
    private final int[] members;
    private double costPassed;
    private int first;

    Zone(Octree tree, Bodies bodies, int index, int zones) {
        this.tree = tree;
        double[] summaries = new double[Octree.SUMMARIES];
        tree.summaries().get(Octree.ROOT, summaries);
        double total = 0;
        for (int at = 0; at < summaries.length; at += Octree.SUMMARY) total += summaries[at + Bodies.COST];
        fromCost = total * index / zones;
        toCost = total * (index + 1) / zones;
        search(Octree.ROOT, bodies);
        members = found.build().toArray();
    }

    /** Returns how many bodies come before the zone in the tree's order. */
    int first() {
        return first;
    }

    /** Returns the numbers of the zone's bodies, in the tree's order. */
    int[] members() {
        return members;
    }

    /** Enters only the cells that overlap the zone. A body belongs to the zone in which its cost begins. */
    private void search(int cell, Bodies bodies) {
        int[] links = new int[Octree.LINKS];
        double[] summaries = new double[Octree.SUMMARIES];
        double[] point = new double[Bodies.POINT];
        tree.links().get(cell, links);
        tree.summaries().get(cell, summaries);
        for (int octant = 0; octant < Octree.OCTANTS && costPassed < toCost; octant++) {
            int at = octant * Octree.LINK;
            double cost = summaries[octant * Octree.SUMMARY + Bodies.COST];
            if (costPassed + cost <= fromCost) {
                costPassed += cost;
                first += (int) summaries[octant * Octree.SUMMARY + Octree.COUNT];
            } else if (links[at] < 0) {
                search(-links[at], bodies);
            } else {
                for (int i = at + 1; i <= at + links[at] && costPassed < toCost; i++) {
                    if (costPassed < fromCost) first++;
                    else found.add(links[i]);
                    bodies.points().get(links[i], point);
                    costPassed += point[Bodies.COST];
                }
            }
        }
    }
}
