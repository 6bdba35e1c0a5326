package io.pagewire.membership;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;

/**
 * Where a node runs, so far as it competes with others. Addresses cannot tell: containers on one host each have theirs.
 *
 * @param kernel the same for all nodes on one running kernel
 * @param container the same for those of them that are under one memory limit and CPU quota
 * @param cores a bit for each core that the node may run on, modulo 64
 */
public record Site(long kernel, long container, long cores) {
    /** Nodes that cannot tell are taken to share everything. */
    public static final Site UNKNOWN = new Site(0, 0, -1);

    static Site read(MessageReader in) {
        return new Site(in.getLong(), in.getLong(), in.getLong());
    }

    void write(MessageWriter out) {
        out.putLong(kernel).putLong(container).putLong(cores);
    }
}
