package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.routing.Routing;
import org.jspecify.annotations.Nullable;

/** A packet on its way. Its flits are only counted, by the buffers that hold them. */
final class Packet {
    final Message message;
    final int flits;
    /** What its first and last flits take on a link. */
    final long headTime;

    final long tailTime;

    /** The packet behind it in the buffer that holds its tail. */
    @Nullable
    Packet next;

    /** The router of a detour that it has yet to reach. */
    int via = Wiring.NONE;

    int state = Routing.FRESH;
    int hops;

    /** What its head asks for: any of the adaptive ports, or else the one port, after which it has that state. */
    long adaptivePorts;

    int adaptiveVcs;
    int port;
    int vcs;
    int stateAfterPort;

    /** When the source of a circuit hears that it stands. */
    long circuitUpAt = Long.MAX_VALUE;

    /** For a multicast: the link that this copy takes, how much of it has been made, and the copies made from it. */
    @Nullable
    Branch branch;

    int flitsCopied;
    Packet @Nullable [] copies;

    Packet(Message message, int flits, long headTime, long tailTime) {
        this.message = message;
        this.flits = flits;
        this.headTime = headTime;
        this.tailTime = tailTime;
    }
}
