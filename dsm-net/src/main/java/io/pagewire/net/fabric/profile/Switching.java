package io.pagewire.net.fabric.profile;

/** When a packet may move on from a router. */
public enum Switching {
    /** Once all of it is in, and the next buffer has room for all of it. */
    STORE_AND_FORWARD,
    /** Once its head is in, and the next buffer has room for all of it. */
    CUT_THROUGH,
    /** Flit by flit, as credits allow. */
    WORMHOLE,
    /** A probe reserves the path, and the data follows once the source has heard so. */
    CIRCUIT;

    public boolean buffersWholePackets() {
        return this == STORE_AND_FORWARD || this == CUT_THROUGH;
    }
}
