package io.pagewire.net.sim;

/** What multicast does at one simulated host. */
public enum Multicast {
    /** It works, and the host gets only what is meant for it, as on epoll. The default. */
    FILTERED,

    /** It works, and a host that joins from now on gets all that its group is sent, as on NIO. */
    UNFILTERED,

    /** The network silently drops it, to the host and from it. */
    BLOCKED,

    /** Joining and sending fail with an error, and nothing arrives. */
    REFUSED;

    boolean isCarried() {
        return this == FILTERED || this == UNFILTERED;
    }
}
