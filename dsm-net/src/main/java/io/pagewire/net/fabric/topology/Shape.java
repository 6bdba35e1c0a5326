package io.pagewire.net.fabric.topology;

/** A pattern of links between routers, which are numbered from 0. */
public interface Shape {
    /** In place of a router, for a port with no link. */
    int NONE = -1;

    /** Where a picture has a router. Any scale will do. */
    record Point(double x, double y) {
        /** One of so many places round a circle, clockwise from the top. */
        Point around(double radius, double place, int places) {
            double angle = 2 * Math.PI * place / places;
            return new Point(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
        }
    }

    String description();

    int routers();

    /** The router that each output port leads to. */
    int[] neighbours(int router);

    /** The router that a group of nodes sends into. The nodes of one router are a group. */
    default int entry(int group) {
        return group;
    }

    /** The router that a group of nodes receives from. */
    default int exit(int group) {
        return entry(group);
    }

    default Point place(int router) {
        return new Point(0, 0).around(1, router, routers());
    }
}
