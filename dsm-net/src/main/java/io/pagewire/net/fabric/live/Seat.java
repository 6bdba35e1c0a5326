package io.pagewire.net.fabric.live;

import java.net.InetSocketAddress;

/** A registered node. Others address it by its number, which stays; its place in the model follows its rank. */
final class Seat {
    final int number;
    final InetSocketAddress address;
    final long key;
    final Serials serials = new Serials();

    int rank = Applicant.NO_RANK;
    int silentTicks;
    boolean isInGroup;
    boolean hasLeft;
    Lateness lateness = Lateness.NONE;

    /** The node's clock in its last hello. */
    long helloNs;

    boolean isWelcomeOwed;

    Seat(int number, InetSocketAddress address, long key) {
        this.number = number;
        this.address = address;
        this.key = key;
    }
}
