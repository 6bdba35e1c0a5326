package io.pagewire.membership;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.math.BigInteger;

/**
 * Where a node runs, so far as it competes with others. Addresses cannot tell: containers on one host each have theirs.
 *
 * @param kernel the same for all nodes on one running kernel
 * @param container the same for those of them that are under one memory limit and CPU quota
 * @param cores a bit for each core that the node may run on, modulo {@link #MAX_CORES}
 */
public record Site(long kernel, long container, BigInteger cores) {
    /** The most cores of one machine that are told apart. */
    public static final int MAX_CORES = 1024;

    /** Nodes that cannot tell are taken to share everything. */
    public static final Site UNKNOWN = new Site(0, 0, BigInteger.ONE);

    static Site read(MessageReader in) {
        return new Site(in.getLong(), in.getLong(), new BigInteger(1, in.getBlob()));
    }

    void write(MessageWriter out) {
        out.putLong(kernel).putLong(container).putBlob(cores.toByteArray());
    }
}
