package io.pagewire.net.fabric.engine;

import org.jspecify.annotations.Nullable;

/** Bytes that a node hands to the network, which cuts them into packets. Users extend it with what they attach. */
public class Message {
    final int to;
    final int bytes;
    final boolean isReply;
    /** The tree of a multicast, which then has no single destination. */
    final @Nullable Branch tree;

    /** The node that sends it next, and the one that is to pass it on, if any. */
    int sender;

    int relay = Wiring.NONE;
    long due;
    long serial;
    int packetsCut;
    int packetsArrived;

    @Nullable
    Message next;

    public Message(int from, int to, int bytes, boolean isReply) {
        this(from, to, bytes, isReply, null);
    }

    /** A multicast to distinct nodes, for a network that has trees. The array is kept. */
    public Message(int from, int[] to, int bytes) {
        this(from, Wiring.NONE, bytes, false, new Branch(Wiring.NONE, 0, to));
    }

    private Message(int from, int to, int bytes, boolean isReply, @Nullable Branch tree) {
        this.sender = from;
        this.to = to;
        this.bytes = bytes;
        this.isReply = isReply;
        this.tree = tree;
    }
}
