package io.pagewire.net.fabric.topology;

import java.util.stream.IntStream;

/** One-way stages of k-by-k switches. Each stage settles one digit of the destination, the highest first. */
public final class Butterfly implements Shape {
    private final int k;
    private final int stages;
    private final int width;
    /** The weight, in a switch's number, of the digit that each stage settles. */
    private final int[] weights;

    Butterfly(int k, int stages) {
        this.k = k;
        this.stages = stages;
        width = Sizes.power(k, stages - 1);
        weights = IntStream.range(0, stages - 1)
                .map(stage -> Sizes.power(k, stages - 2 - stage))
                .toArray();
    }

    /** The port towards a switch of the last stage. */
    public int port(int router, int last) {
        return last % width / weights[router / width] % k;
    }

    @Override
    public String description() {
        return "butterfly of " + stages + (stages == 1 ? " stage" : " stages") + " of " + k + "x" + k + " switches";
    }

    @Override
    public int routers() {
        return stages * width;
    }

    @Override
    public int[] neighbours(int router) {
        if (router / width == stages - 1) return new int[0];
        int weight = weights[router / width];
        int digit = router % width / weight % k;
        return IntStream.range(0, k)
                .map(port -> router + width + (port - digit) * weight)
                .toArray();
    }

    @Override
    public int exit(int group) {
        return (stages - 1) * width + group;
    }

    @Override
    public Point place(int router) {
        int stage = router / width;
        return new Point((router % width + 0.5) / width, -0.6 * stage / stages);
    }
}
