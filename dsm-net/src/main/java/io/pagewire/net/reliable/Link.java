package io.pagewire.net.reliable;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Both directions between this node and one peer. Every datagram that leaves speaks for both. */
final class Link {
    final LinkSender sender;
    final MessageReader reader;

    /** One bit for each {@link LinkList} that holds this link. */
    int listBits;

    private final InetSocketAddress address;
    private final Outlet outlet;
    private final LinkReceiver receiver;
    private long lastHeardNs;
    private boolean isPingDue;

    Link(
            InetSocketAddress address,
            Outlet outlet,
            LinkSender sender,
            LinkReceiver receiver,
            MessageReader reader,
            long openedNs) {
        this.address = address;
        this.outlet = outlet;
        this.sender = sender;
        this.receiver = receiver;
        this.reader = reader;
        lastHeardNs = openedNs;
    }

    long lastHeardNs() {
        return lastHeardNs;
    }

    boolean isAckOwed() {
        return receiver.isAckOwed();
    }

    void ping() {
        isPingDue = true;
    }

    /** Takes a sound datagram of this job, and returns whether its contents made sense. */
    boolean onDatagram(Datagram datagram, long nowNs) {
        if (reader.isBroken() || !receiver.isPlausible(datagram) || !sender.isPlausible(datagram)) return false;
        lastHeardNs = nowNs;
        if (receiver.isNewest(datagram)) sender.onAcknowledgement(datagram, nowNs);
        receiver.onDatagram(datagram, nowNs);
        return !reader.isBroken();
    }

    /** Runs the timers and sends all that may go. */
    void flush(long nowNs) {
        sender.onTime(nowNs);
        for (Flight flight = sender.nextFlight(nowNs); flight != null; flight = sender.nextFlight(nowNs)) {
            transmit(flight, nowNs);
        }
        if (isPingDue || sender.isProbeDue() || receiver.delayNs(nowNs) <= 0) transmit(null, nowNs);
    }

    /** Returns the time until the next {@link #flush} is needed, if nothing is queued or arrives meanwhile. */
    long delayNs(long nowNs) {
        return Math.min(sender.delayNs(nowNs), receiver.delayNs(nowNs));
    }

    private void transmit(@Nullable Flight flight, long nowNs) {
        int payloadBytes = flight == null ? 0 : flight.length;
        int fixedBytes = Datagram.HEADER_BYTES + payloadBytes;
        int rangesBytes = Math.min(receiver.rangesBytes(), outlet.maxDatagramBytes() - fixedBytes);
        Datagram datagram = outlet.begin(0, fixedBytes + rangesBytes);
        receiver.write(datagram, rangesBytes, flight == null, nowNs);
        sender.write(datagram, flight, nowNs);
        outlet.send(address, payloadBytes);
        isPingDue = false;
    }
}
