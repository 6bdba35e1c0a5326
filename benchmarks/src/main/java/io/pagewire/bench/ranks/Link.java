package io.pagewire.bench.ranks;

/** What joins rank 0's network namespace to that of the other ranks. */
public enum Link {
    /** Nothing, since they share one. */
    LOOPBACK,
    /** A veth pair at MTU 1,500. Runs of frames cross it whole, as between network cards that offload segmenting. */
    VETH,
    /** The same, but every frame crosses alone. */
    FRAMES,
    /** The same again, and each frame is lost with a chance of 1%. */
    LOSSY
}
