package io.pagewire.net.fabric.topology;

/** One router for all nodes: a crossbar, or a bus, which carries one flit at a time. */
public record Hub(boolean isBus) implements Shape {
    @Override
    public String description() {
        return isBus ? "shared bus" : "crossbar";
    }

    @Override
    public int routers() {
        return 1;
    }

    @Override
    public int[] neighbours(int router) {
        return new int[0];
    }
}
