package io.pagewire.membership;

import io.pagewire.DsmConfig;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * What a {@link Greeting#JOIN} says after its version.
 *
 * @param rank the wanted rank, or {@link #NO_RANK}
 * @param dialled where the request was sent. Rank 0 cannot know: it may have many addresses, or be behind another.
 * @param listensEverywhere whether the node's port is open on every address of its host
 */
record Request(
        long nodes,
        int rank,
        long jobHash,
        long adaptations,
        InetSocketAddress dialled,
        boolean listensEverywhere,
        Site site) {
    static final int NO_RANK = -1;

    static Request read(MessageReader in) {
        return new Request(
                in.getVar(),
                in.getIndex(DsmConfig.MAX_NODES + 1) - 1,
                in.getLong(),
                in.getVar(),
                Addresses.read(in, null),
                in.getFlag(),
                Site.read(in));
    }

    void write(MessageWriter out) {
        out.putVar(nodes).putVar(rank + 1L).putLong(jobHash).putVar(adaptations);
        Addresses.write(out, dialled, null);
        site.write(out.putFlag(listensEverywhere));
    }

    /**
     * Returns whether the sender is on rank 0's host, and can be reached at any of its addresses. The one that it sent
     * from may mean nothing elsewhere, as loopback or a container bridge does.
     */
    boolean isBesideRankZero(InetAddress from) {
        return listensEverywhere && (from.isLoopbackAddress() || from.equals(dialled.getAddress()));
    }
}
