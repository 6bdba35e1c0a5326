package io.pagewire.bench.workloads;

/** The stencil's two sizes, each with the wrapping sum of its final grid's raw bits. */
public enum Problem {
    SMALL(256, 5_000, 0x4e1f1cfe6712737cL),
    LARGE(2048, 200, 0x1bcfdbdd7eb0b7a6L);

    final int size;
    final int steps;
    final long checksum;

    Problem(int size, int steps, long checksum) {
        this.size = size;
        this.steps = steps;
        this.checksum = checksum;
    }

    /** Returns the number of cells along each side. */
    public int size() {
        return size;
    }
}
