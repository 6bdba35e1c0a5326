package io.pagewire.apps.kernels.splash.barnes;

import io.pagewire.Dsm;
import io.pagewire.apps.kernel.KernelContext;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;

/**
 * The tree's storage. A cell has a link and a summary for each of its eight octants. Each worker makes cells from a
 * pool of its own, and worker 0's first is the root.
 *
 * @param links for each octant, minus the number of its cell; or else how many bodies its leaf has, and then their
 *     numbers in rising order
 * @param summaries for each octant, its centre of mass, and the cost and the number of its bodies, and the distance
 *     within which they cannot be taken as one
 * @param locks a cell's lock guards its links while the tree is built
 */
record Octree(int poolSize, Table<int[]> links, Table<double[]> summaries, IntFunction<Lock> locks) {
    static final int ROOT = 0;
    static final int OCTANTS = 8;
    static final int LEAF_SIZE = 10;
    static final int LINK = 1 + LEAF_SIZE;
    static final int LINKS = OCTANTS * LINK;

    /** A summary begins like a body's point. */
    static final int SUMMARY = Bodies.POINT + 2;

    static final int COUNT = Bodies.POINT;
    static final int RADIUS = Bodies.POINT + 1;
    static final int SUMMARIES = OCTANTS * SUMMARY;

    /** Each pool has its own locks, so those of cells that no other worker visits stay on their node. */
    private static final int LOCKS_PER_POOL = 64;

    static Octree shared(KernelContext context, int bodies) {
        Dsm dsm = context.dsm();
        int workers = dsm.size() * context.threads();
        int poolSize = poolSize(bodies, workers);
        long cells = (long) poolSize * workers;
        return new Octree(
                poolSize,
                Table.of(dsm.intArray("barnes.links", cells * LINKS), LINKS),
                Table.of(dsm.doubleArray("barnes.summaries", cells * SUMMARIES), SUMMARIES),
                cell -> dsm.lock(
                        "barnes.cell." + cell / poolSize + "." + cell % LOCKS_PER_POOL, context.consistency()));
    }

    static Octree plain(int bodies) {
        int cells = poolSize(bodies, 1);
        Lock uncontended = new ReentrantLock();
        return new Octree(
                cells,
                Table.plain(new int[cells * LINKS], LINKS),
                Table.plain(new double[cells * SUMMARIES], SUMMARIES),
                cell -> uncontended);
    }

    /** A tree has about one cell for 15 bodies, but a worker whose bodies are cheap has many of them. */
    private static int poolSize(int bodies, int workers) {
        return 512 + Math.min(bodies / 4, 2 * bodies / workers);
    }
}
