package io.pagewire.net.reliable;

import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Both directions between this node and one peer. Every datagram that leaves speaks for both. */
final class Link implements PathMtu.Prober {
    final int rank;
    final LinkSender sender;
    final MessageReader reader;
    final GroupPeer groupPeer = new GroupPeer();

    /** One bit for each {@link LinkList} that holds this link. */
    int listBits;

    // Its place in LinkTimers.
    int timerIndex = LinkTimers.ABSENT;
    long timerDeadlineNs;

    private final InetSocketAddress address;
    private final Outlet outlet;
    private final LinkReceiver receiver;
    private long lastHeardNs;
    private boolean isPingDue;

    Link(
            int rank,
            InetSocketAddress address,
            Outlet outlet,
            LinkSender sender,
            LinkReceiver receiver,
            MessageReader reader,
            long openedNs) {
        this.rank = rank;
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
        Membership membership = datagram.membership();
        if (membership == null) return false;
        lastHeardNs = nowNs;
        if (receiver.isNewest(datagram)) {
            groupPeer.membership = membership;
            sender.onAcknowledgement(datagram, nowNs);
        }
        receiver.onDatagram(datagram, nowNs);
        return !reader.isBroken();
    }

    /** Likewise for one from the group, whose payload lies at this position. */
    boolean onGroupDatagram(Datagram datagram, long position, long nowNs) {
        if (reader.isBroken() || !receiver.isPlausible(datagram, position)) return false;
        receiver.onGroupDatagram(datagram, position, nowNs);
        return !reader.isBroken();
    }

    /** Likewise for the answer to an MTU probe. */
    boolean onMtuAnswer(Datagram answer, long nowNs) {
        if (!sender.path.isPlausible(answer.serial(), answer.position())) return false;
        int formerBytes = sender.path.bytes();
        sender.path.onAnswer(answer.serial(), (int) answer.position(), this, nowNs);
        if (sender.path.bytes() != formerBytes) sender.onResized(formerBytes);
        if (sender.path.bytes() < formerBytes) {
            // The group datagrams that the peer missed were too long, and the next will fit.
            sender.forgetSharedLosses();
            groupPeer.resume();
        }
        return true;
    }

    @Override
    public void probe(long round, int length) {
        outlet.sendMtuProbe(address, round, 0, length);
    }

    @Override
    public void onShrunk(int fromBytes, int toBytes) {
        outlet.onPathShrunk(rank, fromBytes, toBytes);
    }

    /** Runs the timers and sends all that may go. */
    void flush(GroupSender groupSender, long nowNs) {
        sender.onTime(nowNs);
        sender.path.onTime(this, nowNs);
        // Data could ask the timer's question too, but would vanish like the rest if the path has shrunk.
        if (sender.isProbeDue() && sender.path.mayBeTooLong()) transmit(null, nowNs);
        do {
            long limit = groupPeer.unicastLimit();
            for (Flight flight = sender.nextFlight(limit, nowNs);
                    flight != null;
                    flight = sender.nextFlight(limit, nowNs)) {
                transmit(flight, nowNs);
            }
        } while (groupPeer.isInvited() && groupSender.serve(this, nowNs));
        if (isPingDue || sender.isProbeDue() || sender.isAnnouncementOwed() || receiver.delayNs(nowNs) <= 0) {
            transmit(null, nowNs);
        }
    }

    /** Lets the peer read one half of its window from the group while the other is being sent. */
    void announceIfHalfFull(long nowNs) {
        if (sender.isHalfUnannounced()) transmit(null, nowNs);
    }

    /** Returns the time until the next {@link #flush} is needed, if nothing is queued or arrives meanwhile. */
    long delayNs(long nowNs) {
        long streamsNs = Math.min(sender.delayNs(nowNs), receiver.delayNs(nowNs));
        return Math.min(streamsNs, Math.min(groupPeer.delayNs(nowNs), sender.path.delayNs(nowNs)));
    }

    private void transmit(@Nullable Flight flight, long nowNs) {
        int payloadBytes = flight == null ? 0 : flight.length;
        int fixedBytes = Datagram.HEADER_BYTES + payloadBytes;
        int rangesBytes = Math.min(receiver.rangesBytes(), sender.path.limitFor(fixedBytes) - fixedBytes);
        Datagram filled = flight == null || rangesBytes > 0 ? null : sender.datagramOf(flight);
        Datagram datagram = filled == null ? outlet.begin(0, fixedBytes + rangesBytes) : outlet.begin(filled, 0);
        receiver.write(datagram, rangesBytes, flight == null, nowNs);
        sender.write(datagram, flight, nowNs);
        if (groupPeer.isInvitationOpen()) datagram.raise(Datagram.JOIN_GROUP);
        outlet.send(address, payloadBytes);
        isPingDue = false;
    }
}
