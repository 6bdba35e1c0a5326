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
        Flight flight = spare == null ? new Flight() : spare;
        spare = flight.next;
        flight.next = null;
        flight.position = position;
        flight.length = length;
        flight.headerBytes = headerBytes;
        flight.isShared = false;
        flight.firstSerial = firstSerial;
        if (last == null) first = flight;
        else last.next = flight;
        last = flight;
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
    }

    @Nullable
    Flight firstLost() {
        Flight flight = lostCount == 0 ? null : first;
        while (flight != null && !flight.isLost) flight = flight.next;
        return flight;
    }
}
