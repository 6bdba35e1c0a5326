package io.pagewire.net.fabric.profile;

/** The values of the key {@code topology}. */
public enum TopologyKind {
    BUS,
    CROSSBAR,
    LINE,
    RING,
    ONE_WAY_RING,
    CHORDAL_RING,
    HIERARCHICAL_RING,
    BARREL_SHIFTER,
    COMPLETE,
    MESH,
    TORUS,
    HYPERCUBE,
    BRISTLED_HYPERCUBE,
    HIERARCHICAL_HYPERCUBE,
    TREE,
    FAT_TREE,
    BUTTERFLY,
    DE_BRUIJN,
    GRAPH
}
