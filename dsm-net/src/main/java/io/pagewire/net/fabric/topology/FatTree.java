package io.pagewire.net.fabric.topology;

import java.util.Arrays;

/**
 * Levels of switches, each with so many ports down and then so many up. With one port up it is a plain tree.
 * Subtrees without nodes are left out.
 */
public final class FatTree implements Shape {
    private final int down;
    private final int up;
    private final Levels levels;
    /** For each level, the leaves below one switch, and the switches that share those leaves. */
    private final int[] leavesBelow;

    private final int[] peers;

    FatTree(int down, int up, int height, int leaves) {
        this.down = down;
        this.up = up;
        leavesBelow = new int[height];
        peers = new int[height];
        int[] widths = new int[height];
        Arrays.setAll(leavesBelow, level -> Sizes.power(down, level));
        Arrays.setAll(peers, level -> Sizes.power(up, level));
        Arrays.setAll(widths, level -> Sizes.divideUp(leaves, leavesBelow[level]) * peers[level]);
        levels = new Levels(widths);
    }

    /** The port down towards a leaf, or {@link #NONE} if that is not below. */
    public int portDown(int router, int leaf) {
        int level = levels.level(router);
        boolean below = level > 0 && leaf / leavesBelow[level] == levels.index(router) / peers[level];
        return below ? leaf / leavesBelow[level - 1] % down : NONE;
    }

    public int upPorts() {
        return up;
    }

    public int portUp(int which) {
        return down + which;
    }

    @Override
    public String description() {
        return (up == 1 ? "tree" : "fat tree") + " of height " + levels.count() + ", " + down + " ports down and " + up
                + " up";
    }

    @Override
    public int routers() {
        return levels.routers();
    }

    @Override
    public int[] neighbours(int router) {
        int level = levels.level(router);
        int subtree = levels.index(router) / peers[level];
        int peer = levels.index(router) % peers[level];
        int[] next = new int[down + up];
        Arrays.fill(next, NONE);
        for (int port = 0; port < down && level > 0; port++) {
            int width = peers[level - 1];
            next[port] = levels.router(level - 1, (subtree * down + port) * width + peer % width);
        }
        for (int which = 0; which < up; which++) {
            next[portUp(which)] = levels.router(level + 1, (subtree / down * up + which) * peers[level] + peer);
        }
        return next;
    }

    @Override
    public Point place(int router) {
        int level = levels.level(router);
        return new Point((levels.index(router) + 0.5) / levels.width(level), -0.5 * level / levels.count());
    }
}
