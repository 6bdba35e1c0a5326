package io.pagewire.net.fabric.live;

import java.util.Locale;

/** What a router has done since its last job ended. Datagrams count once for each receiver. */
public final class RouterCounts {
    /** Passed on, duplicates included. */
    long forwarded;

    /** Those of them that went to the group. */
    long multicast;

    /** The sum of the time by which they entered the model, and left the router, too late. */
    long lateNs;

    // On purpose.
    long lost;
    long duplicated;
    long reordered;

    /** Dropped because the queue was full. */
    long overflowed;

    /** Frames that nodes sent, and that were never read. */
    long socketDrops;

    /** No frame, or not one that a node could have sent. */
    long malformed;

    /** From an address and key that are not registered. */
    long stray;

    /** For an empty seat, as while a job forms and ends. */
    long undeliverable;

    RouterCounts() {}

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "forwarded %,d (multicast %,d), on average %,.1f us late; injected: lost %,d, duplicated %,d, "
                        + "reordered %,d; dropped: socket %,d, queue %,d, malformed %,d, stray %,d, no receiver %,d",
                forwarded,
                multicast,
                lateNs / 1e3 / Math.max(1, forwarded),
                lost,
                duplicated,
                reordered,
                socketDrops,
                overflowed,
                malformed,
                stray,
                undeliverable);
    }
}
