package io.pagewire.net.fabric.engine;

import org.jspecify.annotations.Nullable;

/** A link of a multicast tree, with the nodes that lie beyond it. All packets of a message take the same tree. */
final class Branch {
    final int port;
    final int vcs;
    final int[] targets;

    /** The branches from the router that this one leads to, once the first packet has come there. */
    Branch @Nullable [] forks;

    int packetsArrived;

    Branch(int port, int vcs, int[] targets) {
        this.port = port;
        this.vcs = vcs;
        this.targets = targets;
    }
}
