package io.pagewire.net.fabric.topology;

/** Numbers the routers of a layered shape level by level, from the lowest. */
final class Levels {
    private final int[] first;

    Levels(int[] widths) {
        first = new int[widths.length + 1];
        for (int level = 0; level < widths.length; level++) {
            first[level + 1] = (int) Math.min(Integer.MAX_VALUE, (long) first[level] + widths[level]);
        }
    }

    int count() {
        return first.length - 1;
    }

    int routers() {
        return first[count()];
    }

    int width(int level) {
        return first[level + 1] - first[level];
    }

    int level(int router) {
        int level = 0;
        while (router >= first[level + 1]) level++;
        return level;
    }

    /** A router's number within its level. */
    int index(int router) {
        return router - first[level(router)];
    }

    /** The router with a number within a level, if there is one. */
    int router(int level, int index) {
        return level >= 0 && level < count() && index < width(level) ? first[level] + index : Shape.NONE;
    }
}
