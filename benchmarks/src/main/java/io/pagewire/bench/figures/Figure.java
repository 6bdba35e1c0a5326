package io.pagewire.bench.figures;

/** What a case reports. Each comes from a cost for one unit of work. */
public enum Figure {
    NANOS("ns"),
    MICROS("us"),
    SECONDS("s"),
    MEGABYTES_PER_SECOND("MB/s"),
    MILLIONS_PER_SECOND("M/s"),
    ALLOCATED_BYTES("bytes"),
    CORE_SHARE("% of a core"),
    SHARE("%");

    private final String unit;

    Figure(String unit) {
        this.unit = unit;
    }

    public String unit() {
        return unit;
    }

    /** Returns whether the cost is elapsed nanoseconds, and not what a gauge counted. */
    public boolean isTime() {
        return this != ALLOCATED_BYTES && this != CORE_SHARE && this != SHARE;
    }

    /** Converts a cost to this figure's unit. */
    public double inUnit(double cost) {
        return switch (this) {
            case NANOS, ALLOCATED_BYTES -> cost;
            case MICROS -> cost / 1e3;
            case SECONDS -> cost / 1e9;
            case MEGABYTES_PER_SECOND, MILLIONS_PER_SECOND -> 1e3 / cost;
            case CORE_SHARE, SHARE -> 100 * cost;
        };
    }
}
