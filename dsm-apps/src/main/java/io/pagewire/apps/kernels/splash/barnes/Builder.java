package io.pagewire.apps.kernels.splash.barnes;

import io.pagewire.Reduction;
import io.pagewire.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.Lock;

/**
 * One worker's part in building the tree. All workers push their bodies down from the root at once, holding one cell's
 * lock at a time. An octant becomes a cell exactly if it has more bodies than a leaf holds, so the tree's shape does
 * not depend on who comes first.
 */
final class Builder {
    /** Below this, halving a cube no longer moves its centre. */
    private static final int MAX_DEPTH = 60;

    private static final int[] NO_LINKS = new int[Octree.LINKS];

    private record Body(int number, double x, double y, double z) {}

    private record Cube(int depth, double x, double y, double z, double half) {
        int octantOf(Body body) {
            return (body.x < x ? 0 : 1) | (body.y < y ? 0 : 2) | (body.z < z ? 0 : 4);
        }

        Cube part(int octant) {
            double step = half / 2;
            return new Cube(
                    depth + 1,
                    (octant & 1) == 0 ? x - step : x + step,
                    (octant & 2) == 0 ? y - step : y + step,
                    (octant & 4) == 0 ? z - step : z + step,
                    step);
        }
    }

    private record Cell(int number, Cube cube) {}

    private final Octree tree;
    private final Bodies bodies;
    private final Worker worker;
    private final double theta;
    private final List<Cell> made = new ArrayList<>();
    private final double[] point = new double[Bodies.POINT];
    private final double[] parts = new double[Octree.SUMMARIES];

    Builder(Octree tree, Bodies bodies, Worker worker, double theta) {
        this.tree = tree;
        this.bodies = bodies;
        this.worker = worker;
        this.theta = theta;
    }

    /** Builds the tree with the other workers. This one brings the bodies from {@code first} on, at these points. */
    void build(int first, double[] points) {
        List<Body> mine = new ArrayList<>(points.length / Bodies.POINT);
        double extent = 0;
        for (int at = 0; at < points.length; at += Bodies.POINT) {
            mine.add(new Body(first + at / Bodies.POINT, points[at], points[at + 1], points[at + 2]));
            for (int axis = 0; axis < 3; axis++) extent = Math.max(extent, Math.abs(points[at + axis]));
        }
        if (worker.index() == 0) tree.links().set(Octree.ROOT, NO_LINKS);
        // A power of two keeps the cubes where they were in the last step, and so most bodies in their old order.
        double half = Math.scalb(2.0, Math.getExponent(worker.allReduce(extent, Reduction.MAX)));
        Cell root = new Cell(Octree.ROOT, new Cube(0, 0, 0, 0, half));
        if (worker.index() == 0) made.add(root);
        if (!mine.isEmpty()) insert(root, mine);

        // Cells are summarised by their makers, a level at a time from the leaves up.
        made.sort(Comparator.comparingInt(cell -> -cell.cube.depth));
        int next = 0;
        for (int depth = (int) worker.allReduce(made.isEmpty() ? 0 : made.get(0).cube.depth, Reduction.MAX);
                depth >= 0;
                depth--) {
            while (next < made.size() && made.get(next).cube.depth == depth) summarise(made.get(next++));
            worker.barrier();
        }
    }

    private void insert(Cell cell, List<Body> arrivals) {
        List<List<Body>> groups = new ArrayList<>(Octree.OCTANTS);
        for (int octant = 0; octant < Octree.OCTANTS; octant++) groups.add(new ArrayList<>());
        for (Body body : arrivals) groups.get(cell.cube.octantOf(body)).add(body);

        int[] links = new int[Octree.LINKS];
        Lock lock = tree.locks().apply(cell.number);
        lock.lock();
        try {
            tree.links().get(cell.number, links);
            boolean changed = false;
            for (int octant = 0; octant < Octree.OCTANTS; octant++) {
                changed |= settle(groups.get(octant), links, octant, cell.cube);
            }
            if (changed) tree.links().set(cell.number, links);
        } finally {
            lock.unlock();
        }

        for (int octant = 0; octant < Octree.OCTANTS; octant++) {
            int link = links[octant * Octree.LINK];
            List<Body> group = groups.get(octant);
            if (link < 0 && !group.isEmpty()) insert(new Cell(-link, cell.cube.part(octant)), group);
        }
    }

    /**
     * Puts a group into an octant's leaf. If that would overflow, the leaf becomes an empty cell, and its bodies join
     * the group on its way down. Returns whether the links changed.
     */
    private boolean settle(List<Body> group, int[] links, int octant, Cube cube) {
        int at = octant * Octree.LINK;
        int count = links[at];
        if (count < 0 || group.isEmpty()) return false;
        if (count + group.size() <= Octree.LEAF_SIZE) {
            for (Body body : group) links[at + ++count] = body.number;
            links[at] = count;
            // A fixed order makes every sum, to the last bit, the same for any number of workers.
            Arrays.sort(links, at + 1, at + 1 + count);
        } else {
            for (int i = at + 1; i <= at + count; i++) {
                bodies.points().get(links[i], point);
                group.add(new Body(links[i], point[0], point[1], point[2]));
            }
            links[at] = -newCell(cube.part(octant));
        }
        return true;
    }

    /** The cell is cleared under its parent's lock, which every worker takes before it can find the cell. */
    private int newCell(Cube cube) {
        if (cube.depth > MAX_DEPTH || made.size() == tree.poolSize()) {
            throw new IllegalStateException("the bodies are too crowded for a tree of " + MAX_DEPTH + " levels and "
                    + tree.poolSize() + " cells a worker");
        }
        int number = worker.index() * tree.poolSize() + made.size();
        tree.links().set(number, NO_LINKS);
        made.add(new Cell(number, cube));
        return number;
    }

    private void summarise(Cell cell) {
        int[] links = new int[Octree.LINKS];
        double[] summaries = new double[Octree.SUMMARIES];
        tree.links().get(cell.number, links);
        for (int octant = 0; octant < Octree.OCTANTS; octant++) {
            int link = links[octant * Octree.LINK];
            int at = octant * Octree.SUMMARY;
            if (link < 0) {
                tree.summaries().get(-link, parts);
                for (int part = 0; part < Octree.SUMMARIES; part += Octree.SUMMARY) {
                    add(parts, part, parts[part + Octree.COUNT], summaries, at);
                }
            }
            for (int i = 1; i <= link; i++) {
                bodies.points().get(links[octant * Octree.LINK + i], point);
                add(point, 0, 1, summaries, at);
            }
            if (link != 0) finish(summaries, at, cell.cube.part(octant));
        }
        tree.summaries().set(cell.number, summaries);
    }

    private static void add(double[] part, int from, double count, double[] summaries, int at) {
        for (int axis = 0; axis < 3; axis++) summaries[at + axis] += count * part[from + axis];
        summaries[at + Bodies.COST] += part[from + Bodies.COST];
        summaries[at + Octree.COUNT] += count;
    }

    private void finish(double[] summaries, int at, Cube cube) {
        for (int axis = 0; axis < 3; axis++) summaries[at + axis] /= summaries[at + Octree.COUNT];
        double x = summaries[at] - cube.x;
        double y = summaries[at + 1] - cube.y;
        double z = summaries[at + 2] - cube.z;
        // Adding the offset of the centre of mass keeps a lopsided cube from passing for a distant one.
        summaries[at + Octree.RADIUS] = 2 * cube.half / theta + Math.sqrt(x * x + y * y + z * z);
    }
}
