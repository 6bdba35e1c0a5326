package io.pagewire.net.fabric.topology;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One-way rings of k members. The members of the lowest rings have the nodes. Each ring below the top also passes
 * through a gateway, which is a member of the ring above.
 */
final class RingHierarchy implements Shape {
    private final int k;
    private final Levels levels;

    RingHierarchy(int k, int height, int stations) {
        this.k = k;
        int[] widths = new int[Math.max(1, Math.min(height, Sizes.digits(stations, k)))];
        Arrays.setAll(widths, level -> Sizes.divideUp(stations, Sizes.power(k, level)));
        levels = new Levels(widths);
    }

    @Override
    public String description() {
        return "hierarchy of one-way rings of " + k + ", of height " + levels.count();
    }

    @Override
    public int routers() {
        return levels.routers();
    }

    @Override
    public int[] neighbours(int router) {
        int level = levels.level(router);
        int index = levels.index(router);
        int along = (index + 1) % k == 0 ? NONE : levels.router(level, index + 1);
        if (along == NONE) along = levels.router(level + 1, index / k);
        if (along == NONE) along = levels.router(level, 0);
        return IntStream.of(along, levels.router(level - 1, index * k))
                .filter(next -> next != NONE && next != router)
                .toArray();
    }

    /** Each level is a circle, the top one innermost, with a gateway in the middle of its ring's arc. */
    @Override
    public Point place(int router) {
        int level = levels.level(router);
        double radius = Math.pow(0.62, level);
        return new Point(0, 0).around(radius, levels.index(router) + 0.5, levels.width(level));
    }
}
