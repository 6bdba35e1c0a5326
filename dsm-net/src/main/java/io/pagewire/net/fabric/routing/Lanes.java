package io.pagewire.net.fabric.routing;

/** Shares virtual channels out among lanes. Two lanes have the same channels or none in common. */
public final class Lanes {
    private Lanes() {}

    /** The lowest so many virtual channels, as bits. */
    public static int all(int vcs) {
        return (int) ((1L << vcs) - 1);
    }

    /** Each lane's channels. If there are too few, the last lanes share one, and the deadlock check will tell. */
    static int[] split(int vcs, int lanes) {
        int[] masks = new int[lanes];
        for (int lane = 0; lane < lanes; lane++) {
            masks[lane] = vcs < lanes
                    ? 1 << Math.min(lane, vcs - 1)
                    : all((lane + 1) * vcs / lanes) & ~all(lane * vcs / lanes);
        }
        return masks;
    }
}
