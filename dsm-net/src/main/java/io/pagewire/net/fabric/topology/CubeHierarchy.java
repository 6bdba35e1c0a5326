package io.pagewire.net.fabric.topology;

/**
 * Cubes joined by meta-routers, as in the larger Origin 2000s. Each corner of a cube has a meta-router, and those of
 * the same corner form a hypercube of their own. Port 0 joins a router and its meta-router; port d + 1 crosses
 * dimension d.
 */
public record CubeHierarchy(int localDimensions, int metaDimensions) implements Shape {
    /** The port towards a router with nodes: up, across the meta-routers, down, and across the cube. */
    public int port(int router, int to) {
        int differing = (router ^ to) % plainRouters();
        int cubes = differing >> localDimensions;
        if (isMeta(router)) return cubes == 0 ? 0 : 1 + Integer.numberOfTrailingZeros(cubes);
        return cubes == 0 ? 1 + Integer.numberOfTrailingZeros(differing) : 0;
    }

    private int plainRouters() {
        return 1 << (localDimensions + metaDimensions);
    }

    private boolean isMeta(int router) {
        return router >= plainRouters();
    }

    @Override
    public String description() {
        return (1 << metaDimensions) + " " + localDimensions + "-cubes joined by " + metaDimensions
                + "-cubes of meta-routers";
    }

    @Override
    public int routers() {
        return 2 * plainRouters();
    }

    @Override
    public int[] neighbours(int router) {
        int lowest = isMeta(router) ? localDimensions : 0;
        int[] next = new int[1 + (isMeta(router) ? metaDimensions : localDimensions)];
        next[0] = router ^ plainRouters();
        for (int port = 1; port < next.length; port++) next[port] = router ^ (1 << (lowest + port - 1));
        return next;
    }

    /** The cubes stand in a circle, with their meta-routers in a smaller one inside. */
    @Override
    public Point place(int router) {
        int cubes = 1 << metaDimensions;
        int corners = 1 << localDimensions;
        int cube = router % plainRouters() / corners;
        Point centre = new Point(0, 0);
        if (isMeta(router)) return centre.around(0.55, cube + (router % corners + 0.5) / corners - 0.5, cubes);
        return centre.around(1, cube, cubes).around(Math.min(0.25, 2.0 / cubes), router % corners, corners);
    }
}
