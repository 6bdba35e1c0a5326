package io.pagewire.barrier;

import java.util.stream.IntStream;

/**
 * One node's place in the tree that collectives run over. The tree has two roots, each over half of the ranks, which
 * exchange one message: for two nodes that is the whole barrier. Every subtree holds consecutive ranks and starts at
 * its root, so values gathered from the left are in rank order.
 */
final class CollectiveTree {
    static final int NONE = -1;
    static final int FAN_OUT = 8;

    final int parent;

    /** The other root, if this node is one of two. */
    final int partner;

    final int[] children;

    CollectiveTree(int rank, int nodes, int fanOut) {
        int middle = (nodes + 1) / 2;
        int root = rank < middle ? 0 : middle;
        int end = rank < middle ? middle : nodes;
        partner = rank == root && nodes > 1 ? middle - root : NONE;
        int above = NONE;
        while (root != rank) {
            int width = width(root, end, fanOut);
            above = root;
            root += 1 + (rank - root - 1) / width * width;
            end = Math.min(end, root + width);
        }
        parent = above;
        int step = width(rank, end, fanOut);
        int limit = end;
        children = IntStream.iterate(rank + 1, child -> child < limit, child -> child + step)
                .toArray();
    }

    private static int width(int root, int end, int fanOut) {
        return Math.max(1, (end - root - 1 + fanOut - 1) / fanOut);
    }
}
