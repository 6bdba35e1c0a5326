package io.pagewire.net.reliable;

import org.jspecify.annotations.Nullable;

/** One link's unacknowledged datagrams in stream order, and what they take of the window. */
final class Flights {
    private @Nullable Flight first;
    private @Nullable Flight last;
    private @Nullable Flight spare;
    private int chargeBytes;
    private int lostCount;

    @Nullable
    Flight first() {
        return first;
    }

    int chargeBytes() {
        return chargeBytes;
    }

    Flight add(long position, int length, int headerBytes, long firstSerial) {
        return insert(last, position, length, headerBytes, firstSerial);
    }

    /** Cuts a lost flight down to this length. The rest becomes a lost flight of its own. */
    void split(Flight lost, int length) {
        Flight rest = insert(lost, lost.position + length, lost.length - length, lost.headerBytes, lost.firstSerial);
        rest.serial = lost.serial;
        rest.sentNs = lost.sentNs;
        rest.isShared = lost.isShared;
        setLost(rest, true);
        lost.length = length;
        lost.suspectLosses = 0;
    }

    private Flight insert(@Nullable Flight previous, long position, int length, int headerBytes, long firstSerial) {
        Flight flight = spare == null ? new Flight() : spare;
        spare = flight.next;
        flight.next = previous == null ? null : previous.next;
        flight.position = position;
        flight.length = length;
        flight.headerBytes = headerBytes;
        flight.isShared = false;
        flight.suspectLosses = 0;
        flight.firstSerial = firstSerial;
        if (previous == null) first = flight;
        else previous.next = flight;
        if (flight.next == null) last = flight;
        chargeBytes += flight.chargeBytes();
        return flight;
    }

    void remove(@Nullable Flight previous, Flight flight) {
        setLost(flight, false);
        chargeBytes -= flight.chargeBytes();
        if (previous == null) first = flight.next;
        else previous.next = flight.next;
        if (flight.next == null) last = previous;
        flight.next = spare;
        spare = flight;
    }

    void setLost(Flight flight, boolean isLost) {
        if (flight.isLost == isLost) return;
        flight.isLost = isLost;
        lostCount += isLost ? 1 : -1;
        chargeBytes += isLost ? -flight.chargeBytes() : flight.chargeBytes();
        // A resend has the link's header, even if the bytes first went to the group.
        if (isLost) flight.headerBytes = Datagram.HEADER_BYTES;
    }

    @Nullable
    Flight firstLost() {
        Flight flight = lostCount == 0 ? null : first;
        while (flight != null && !flight.isLost) flight = flight.next;
        return flight;
    }
}
