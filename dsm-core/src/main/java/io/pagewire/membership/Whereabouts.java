package io.pagewire.membership;

import java.net.InetSocketAddress;
import java.util.List;

/** What a joining node knows of the world outside the protocol. No call blocks, and answers may change over time. */
@FunctionalInterface
public interface Whereabouts {
    /** Returns those of a node whose rank 0 has one known address. */
    static Whereabouts at(InetSocketAddress coordinator) {
        List<InetSocketAddress> only = List.of(coordinator);
        return () -> only;
    }

    /** Returns the addresses at which a rank 0 may answer, the best first. */
    List<InetSocketAddress> coordinators();

    /** Returns what is wrong with the coordinator's address, or an empty text. */
    default String trouble() {
        return "";
    }

    /** Returns where this node runs. */
    default Site site() {
        return Site.UNKNOWN;
    }

    /** Learns the outcome, before any message is sent or taken. */
    default void onJoined(Roster roster) {}
}
