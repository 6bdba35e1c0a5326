package io.pagewire.apps.kernels.treadmarks.tsp;

/** The distance functions of TSPLIB 95 (G. Reinelt), named as in {@code EDGE_WEIGHT_TYPE}. */
enum Distance {
    EUC_2D(2),
    EUC_3D(3),
    MAX_2D(2),
    MAX_3D(3),
    MAN_2D(2),
    MAN_3D(3),
    CEIL_2D(2),
    GEO(2),
    ATT(2);

    /** The published optima depend on these two values exactly as they are. */
    private static final double SHORT_PI = 3.141592;

    private static final double EARTH_RADIUS_KM = 6378.388;

    private final int axes;

    Distance(int axes) {
        this.axes = axes;
    }

    /** Returns how many coordinates a city has. */
    int axes() {
        return axes;
    }

    /** Returns a whole number, or for absurd coordinates one that is not finite. */
    double between(double[] a, double[] b) {
        double dx = Math.abs(a[0] - b[0]);
        double dy = Math.abs(a[1] - b[1]);
        double dz = axes == 3 ? Math.abs(a[2] - b[2]) : 0;
        double squares = dx * dx + dy * dy + dz * dz;
        return switch (this) {
            case EUC_2D, EUC_3D -> nearest(Math.sqrt(squares));
            case MAX_2D, MAX_3D -> nearest(Math.max(dx, Math.max(dy, dz)));
            case MAN_2D, MAN_3D -> nearest(dx + dy + dz);
            case CEIL_2D -> Math.ceil(Math.sqrt(squares));
            case ATT -> Math.ceil(Math.sqrt(squares / 10));
            case GEO -> overTheEarth(a, b);
        };
    }

    private static double nearest(double value) {
        return Math.floor(value + 0.5);
    }

    /** Uses {@link StrictMath}, because nodes on different processors must agree on every weight. */
    private static double overTheEarth(double[] a, double[] b) {
        double q1 = StrictMath.cos(radians(a[1]) - radians(b[1]));
        double q2 = StrictMath.cos(radians(a[0]) - radians(b[0]));
        double q3 = StrictMath.cos(radians(a[0]) + radians(b[0]));
        double cosine = Math.max(-1, Math.min(1, ((1 + q1) * q2 - (1 - q1) * q3) / 2));
        return Math.floor(EARTH_RADIUS_KM * StrictMath.acos(cosine) + 1);
    }

    /** 38.24 is 38 degrees 24 minutes. The TSPLIB document rounds the degrees, but its optima need them truncated. */
    private static double radians(double coordinate) {
        double degrees = coordinate < 0 ? Math.ceil(coordinate) : Math.floor(coordinate);
        return SHORT_PI * (degrees + 5 * (coordinate - degrees) / 3) / 180;
    }
}
