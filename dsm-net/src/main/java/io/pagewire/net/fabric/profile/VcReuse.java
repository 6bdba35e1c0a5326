package io.pagewire.net.fabric.profile;

/** When a virtual channel may be given to the next packet. */
public enum VcReuse {
    /** Once the tail has been sent, so that packets queue behind one another in a buffer. */
    TAIL_SENT,
    /** Once the tail has left the buffer too. */
    DRAINED
}
