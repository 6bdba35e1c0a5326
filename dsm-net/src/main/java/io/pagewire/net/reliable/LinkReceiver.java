package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Scheduler;
import org.agrona.concurrent.UnsafeBuffer;

/** The receiving side of a link: puts the peer's stream in order, and decides when to acknowledge it. */
final class LinkReceiver {
    /** How long an acknowledgement waits for a datagram to ride on. */
    static final long ACK_DELAY_NS = 10_000_000;

    private static final int MAX_RANGES = 64;
    private static final int REORDER_MEMORY_DATAGRAMS = 4096;

    private final MessageReader reader;
    private final Counters counters;
    private final CreditPool credits;
    private final CreditPool.Loan loan;
    private final StreamBuffer held;
    private final RangeSet heldRanges = new RangeSet();
    private final UnsafeBuffer chunkView = new UnsafeBuffer();
    private long position;
    private long newestSerial;
    private int newestStamp;
    private long newestArrivalNs;
    private long reorderedUntilSerial;

    /** The charge of what was read from the group since the peer's last word on its backlog. */
    private int sharedChargeBytes;

    private boolean isAckOwed;
    private long ackDeadlineNs;

    LinkReceiver(MessageReader reader, ChunkPool pool, CreditPool credits, Counters counters) {
        this.reader = reader;
        this.counters = counters;
        this.credits = credits;
        loan = credits.newLoan();
        held = new StreamBuffer(pool);
    }

    /** Returns whether a peer that keeps the rules could have sent this payload. */
    boolean isPlausible(Datagram datagram) {
        return datagram.serial() > 0 && isPlausible(datagram, datagram.position());
    }

    boolean isPlausible(Datagram datagram, long start) {
        return start >= 0 && start - position <= Datagram.MAX_AHEAD_BYTES - datagram.payloadBytes();
    }

    /** Returns whether nothing that the peer sent later has arrived, so that its header is the latest word. */
    boolean isNewest(Datagram datagram) {
        return datagram.serial() > newestSerial;
    }

    void onDatagram(Datagram datagram, long nowNs) {
        boolean isNewest = isNewest(datagram);
        if (isNewest) {
            newestSerial = datagram.serial();
            newestStamp = datagram.stamp();
            newestArrivalNs = nowNs;
            loan.update(
                    datagram.has(Datagram.BACKLOG), DatagramPort.chargeBytes(datagram.length()) + sharedChargeBytes);
            sharedChargeBytes = 0;
        } else if (datagram.serial() < newestSerial) {
            reorderedUntilSerial = newestSerial + REORDER_MEMORY_DATAGRAMS;
        }
        boolean hasPayload = datagram.payloadBytes() > 0;
        boolean isNews = hasPayload ? isNew(datagram, datagram.position()) : isNewest;
        if (!isNews) counters.stale++;
        // The network's own duplicates get no answer: the original had one.
        if (!isNews && !isNewest) return;
        boolean showsPosition = hasPayload || datagram.has(Datagram.READ_GROUP);
        boolean meetsGap = showsPosition && (datagram.position() > position || heldRanges.count() > 0);
        boolean isUrgent = meetsGap || datagram.has(Datagram.ACK_NOW);
        if (isUrgent || hasPayload) oweAck(isUrgent ? nowNs : nowNs + ACK_DELAY_NS);
        if (hasPayload && isNews) accept(datagram, datagram.position());
    }

    /** Takes a payload from the group. A gap before it proves nothing: the link's own datagrams may be unread. */
    void onGroupDatagram(Datagram datagram, long start, long nowNs) {
        if (datagram.payloadBytes() == 0 || !isNew(datagram, start)) {
            counters.stale++;
            return;
        }
        sharedChargeBytes =
                Math.min(sharedChargeBytes + DatagramPort.chargeBytes(datagram.length()), Datagram.MAX_AHEAD_BYTES);
        oweAck(nowNs + ACK_DELAY_NS);
        accept(datagram, start);
    }

    private boolean isNew(Datagram datagram, long start) {
        long end = start + datagram.payloadBytes();
        return end > position && !heldRanges.contains(start, end);
    }

    private void oweAck(long deadlineNs) {
        if (!isAckOwed || deadlineNs - ackDeadlineNs < 0) ackDeadlineNs = deadlineNs;
        isAckOwed = true;
    }

    /** Delivers the payload, or holds it until the gap before it is filled. */
    private void accept(Datagram datagram, long start) {
        long end = start + datagram.payloadBytes();
        if (start > position) {
            if (heldRanges.count() == 0) held.resetTo(position);
            heldRanges.add(start, end);
            held.put(start, datagram.bytes(), datagram.payloadOffset(), datagram.payloadBytes());
            return;
        }
        int newBytes = (int) (end - position);
        position = end;
        reader.read(datagram.bytes(), datagram.length() - newBytes, newBytes);
        if (heldRanges.count() > 0) releaseHeld();
    }

    private void releaseHeld() {
        while (heldRanges.count() > 0 && heldRanges.start(0) <= position) {
            while (position < heldRanges.end(0)) {
                int count = (int) Math.min(heldRanges.end(0) - position, StreamBuffer.restOfChunk(position));
                chunkView.wrap(held.chunk(position));
                reader.read(chunkView, StreamBuffer.offsetInChunk(position), count);
                position += count;
            }
            heldRanges.removeFirst();
        }
        if (heldRanges.count() == 0) held.resetTo(position);
        else held.discardBefore(position);
    }

    /** Returns the room that a full acknowledgement takes after the header. */
    int rangesBytes() {
        return Math.min(heldRanges.count(), MAX_RANGES) * Datagram.RANGE_BYTES;
    }

    /** Writes this side's fields, with as many ranges as fit the room. */
    void write(Datagram datagram, int roomBytes, boolean isBare, long nowNs) {
        datagram.putAcknowledgement(position, newestSerial, newestStamp + RoundTrip.stamp(nowNs - newestArrivalNs));
        datagram.putCredit(credits.baseBytes(), loan.bytes());
        int count = Math.min(rangesBytes(), roomBytes) / Datagram.RANGE_BYTES;
        for (int i = 0; i < count; i++) datagram.addRange(heldRanges.start(i), heldRanges.end(i));
        if (count < heldRanges.count()) datagram.raise(Datagram.MORE_RANGES);
        if (newestSerial < reorderedUntilSerial) datagram.raise(Datagram.REORDERED);
        if (isBare || roomBytes >= rangesBytes()) isAckOwed = false;
    }

    boolean isAckOwed() {
        return isAckOwed;
    }

    /** Returns the time until an acknowledgement has to go, with a ride or without. */
    long delayNs(long nowNs) {
        return isAckOwed ? ackDeadlineNs - nowNs : Scheduler.FOREVER;
    }
}
