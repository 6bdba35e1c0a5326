package io.pagewire.apps.kernels.splash.barnes;

import java.util.Arrays;

/**
 * Finds accelerations by walking the tree. A node is an octant or a body. When a walk first opens one, its children are
 * copied into private arrays, so a worker reads only the part of the tree that its bodies need, and reads it once.
 */
final class Walker {
    // A node's numbers are x, y and z, and these.
    private static final int MASS = 3;
    private static final int RADIUS_SQUARED = 4;
    private static final int NODE = 5;

    // An opened node has a range of children. Until then it has the cell and octant that it came from, and no end.
    private static final int FIRST = 0;
    private static final int END = 1;
    private static final int FAMILY = 2;

    private final Octree tree;
    private final int[] links = new int[Octree.LINKS];
    private final double[] summaries = new double[Octree.SUMMARIES];
    private final double[] point = new double[Bodies.POINT];
    private double[] nodes = new double[64 * NODE];
    private int[] families = new int[64 * FAMILY];
    private int[] pending = new int[64];
    private int size;
    private Bodies bodies;

    Walker(Octree tree, Bodies bodies) {
        this.tree = tree;
        this.bodies = bodies;
    }

    /** Forgets the last tree, and starts on a new one over these bodies. Node 0 stands for the root. */
    void restart(Bodies newBodies) {
        bodies = newBodies;
        size = 1;
        addOctants(Octree.ROOT);
        families[FIRST] = 1;
        families[END] = size;
    }

    /** Writes the acceleration at a point to {@code into[at]} and on, and returns the number of interactions. */
    int accelerate(double x, double y, double z, double[] into, int at) {
        double sumX = 0;
        double sumY = 0;
        double sumZ = 0;
        int interactions = 0;
        pending[0] = 0;
        for (int next = 0, waiting = 1; next < waiting; next++) {
            int parent = pending[next];
            if (families[parent * FAMILY + END] == 0) open(parent);
            int end = families[parent * FAMILY + END];
            for (int node = families[parent * FAMILY + FIRST]; node < end; node++) {
                double dx = nodes[node * NODE] - x;
                double dy = nodes[node * NODE + 1] - y;
                double dz = nodes[node * NODE + 2] - z;
                double square = dx * dx + dy * dy + dz * dz;
                if (square < nodes[node * NODE + RADIUS_SQUARED]) {
                    pending[waiting++] = node;
                } else {
                    // A body meets itself here too, where softening makes its pull zero.
                    double softened = square + Bodies.SOFTENING_SQUARED;
                    double pull = nodes[node * NODE + MASS] / (softened * Math.sqrt(softened));
                    sumX += pull * dx;
                    sumY += pull * dy;
                    sumZ += pull * dz;
                    interactions++;
                }
            }
        }
        into[at] = sumX;
        into[at + 1] = sumY;
        into[at + 2] = sumZ;
        return interactions;
    }

    private void open(int node) {
        int source = families[node * FAMILY + FIRST];
        int at = source % Octree.OCTANTS * Octree.LINK;
        tree.links().get(source / Octree.OCTANTS, links);
        families[node * FAMILY + FIRST] = size;
        if (links[at] < 0) addOctants(-links[at]);
        for (int i = at + 1; i <= at + links[at]; i++) {
            bodies.points().get(links[i], point);
            add(point, 0, 1, 0, 0);
        }
        families[node * FAMILY + END] = size;
    }

    private void addOctants(int cell) {
        tree.summaries().get(cell, summaries);
        for (int octant = 0; octant < Octree.OCTANTS; octant++) {
            int at = octant * Octree.SUMMARY;
            double count = summaries[at + Octree.COUNT];
            // A lone body is its own summary, and needs no opening.
            double radius = count == 1 ? 0 : summaries[at + Octree.RADIUS];
            if (count > 0) add(summaries, at, count, radius, cell * Octree.OCTANTS + octant);
        }
    }

    private void add(double[] centre, int at, double count, double radius, int source) {
        if (size == pending.length) {
            nodes = Arrays.copyOf(nodes, 2 * nodes.length);
            families = Arrays.copyOf(families, 2 * families.length);
            pending = Arrays.copyOf(pending, 2 * pending.length);
        }
        System.arraycopy(centre, at, nodes, size * NODE, 3);
        nodes[size * NODE + MASS] = count / bodies.count();
        nodes[size * NODE + RADIUS_SQUARED] = radius * radius;
        families[size * FAMILY + FIRST] = source;
        families[size * FAMILY + END] = 0;
        size++;
    }
}
