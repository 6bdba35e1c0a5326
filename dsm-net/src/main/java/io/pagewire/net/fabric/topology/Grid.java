package io.pagewire.net.fabric.topology;

import java.util.Arrays;
import java.util.stream.Collectors;

/** A mesh or a torus, and so also a line, a ring or a hypercube. Its ports are +0, -0, +1, -1 and so on. */
public final class Grid implements Shape {
    /** How much longer than a cube's a side may be, so that no router is left without a node. */
    private static final double MAX_STRETCH = 1.6;

    private final int[] sides;
    private final int[] strides;
    private final boolean wraps;

    private Grid(int[] sides, boolean wraps) {
        this.sides = sides;
        this.wraps = wraps;
        strides = new int[sides.length + 1];
        strides[0] = 1;
        for (int d = 0; d < sides.length; d++) strides[d + 1] = strides[d] * sides[d];
    }

    static Grid cube(int side, int dimensions, boolean wraps) {
        int[] sides = new int[dimensions];
        Arrays.fill(sides, side);
        return new Grid(sides, wraps);
    }

    /** A grid of at least so many routers that is close to a cube, with its longest side last. */
    static Grid holding(int routers, int dimensions, boolean wraps) {
        int[] sides = new int[dimensions];
        int left = routers;
        for (int d = dimensions - 1; d >= 0; d--) {
            int even = Sizes.root(left, d + 1);
            int exact = even;
            while (left % exact != 0) exact++;
            sides[d] = exact <= MAX_STRETCH * Math.pow(left, 1.0 / (d + 1)) ? exact : even;
            left = Sizes.divideUp(left, sides[d]);
        }
        Arrays.sort(sides);
        return new Grid(sides, wraps);
    }

    public int dimensions() {
        return sides.length;
    }

    public int side(int dimension) {
        return sides[dimension];
    }

    public boolean wraps() {
        return wraps;
    }

    public int coordinate(int router, int dimension) {
        return router / strides[dimension] % sides[dimension];
    }

    public static int port(int dimension, boolean positive) {
        return 2 * dimension + (positive ? 0 : 1);
    }

    @Override
    public String description() {
        if (!wraps && Arrays.stream(sides).allMatch(side -> side == 2)) return sides.length + "-cube";
        if (sides.length == 1) return (wraps ? "two-way ring of " : "line of ") + sides[0];
        return Arrays.stream(sides).mapToObj(String::valueOf).collect(Collectors.joining("x"))
                + (wraps ? " torus" : " mesh");
    }

    @Override
    public int routers() {
        return strides[sides.length];
    }

    @Override
    public int[] neighbours(int router) {
        int[] next = new int[2 * sides.length];
        for (int d = 0; d < sides.length; d++) {
            next[port(d, true)] = step(router, d, 1);
            next[port(d, false)] = step(router, d, -1);
        }
        return next;
    }

    private int step(int router, int dimension, int by) {
        int from = coordinate(router, dimension);
        int to = Math.floorMod(from + by, sides[dimension]);
        return to == from || (to != from + by && !wraps) ? NONE : router + (to - from) * strides[dimension];
    }

    /** The third dimension is drawn as depth, and further ones as slanted copies of all that came before. */
    @Override
    public Point place(int router) {
        if (wraps && sides.length == 1) return Shape.super.place(router);
        double[] at = new double[2];
        double[] extent = new double[2];
        for (int d = 0; d < sides.length; d++) {
            double[] step = new double[2];
            if (d == 2) {
                Arrays.fill(step, 0.75 / sides[d]);
                step[1] *= 0.7;
            } else {
                int axis = d < 2 ? d : (d + 1) % 2;
                step[axis] = d < 2 ? 1 : extent[axis] + 0.9;
                step[1 - axis] = d < 2 ? 0 : 0.13;
            }
            for (int axis = 0; axis < 2; axis++) {
                at[axis] += step[axis] * coordinate(router, d);
                extent[axis] += step[axis] * (sides[d] - 1);
            }
        }
        return new Point(at[0], at[1]);
    }
}
