package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Scheduler;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The sending side of a link: what to send next, and what was lost.
 *
 * <p>A datagram is lost if the peer has seen a later serial but not its bytes. Silence proves nothing, so a timeout
 * mostly sends a bare probe, whose answer tells.
 */
final class LinkSender {
    /** A datagram up to this length costs about as much as a probe, and saves a round trip if it was lost. */
    private static final int MAX_BLIND_RESEND_BYTES = 1500;

    /** With more than this in flight, answers are asked for: the caller may be waiting for its backlog to shrink. */
    private static final int MAX_QUIET_BYTES = 192 * 1024;

    private final Counters counters;
    private final SendQueue queue;
    private final Flights flights = new Flights();
    private final RoundTrip roundTrip = new RoundTrip();
    private final ResendTimer timer = new ResendTimer(roundTrip);
    private final CongestionWindow congestion;
    private final int maxPayloadBytes;
    private long lastSerial;
    private long echoedSerial;

    /** The last transmission that asked for a prompt answer. */
    private long askingSerial;

    /** The last transmission that reported no backlog, and so gave back any extra credit. */
    private long drainedSerial;

    private int baseCreditBytes;
    private int extraCreditBytes;
    private boolean isAnyOvertaken;
    private boolean isProbeDue;

    LinkSender(ChunkPool pool, Counters counters, int maxDatagramBytes, int firstCreditBytes) {
        this.counters = counters;
        queue = new SendQueue(pool);
        congestion = new CongestionWindow(DatagramPort.chargeBytes(maxDatagramBytes));
        maxPayloadBytes = maxDatagramBytes - Datagram.HEADER_BYTES;
        baseCreditBytes = firstCreditBytes;
    }

    void enqueue(DirectBuffer buffer, int offset, int length) {
        counters.unacknowledgedBytes += queue.append(buffer, offset, length);
        counters.messages++;
    }

    boolean hasBacklog() {
        return queue.unsentBytes() > 0 || flights.firstLost() != null;
    }

    boolean isProbeDue() {
        return isProbeDue;
    }

    /** Returns what to send now, if the window allows anything. The caller must then {@link #write} it. */
    @Nullable
    Flight nextFlight(long nowNs) {
        int windowBytes = windowBytes();
        int roomBytes = windowBytes - flights.chargeBytes();
        // To wait for room is safe only while an answer is due; if none is, one more datagram goes and asks for it.
        boolean mayWait = isAnswerDue() && flights.chargeBytes() > 0;
        Flight lost = flights.firstLost();
        if (lost != null) {
            if (mayWait && !isProbeDue && lost.chargeBytes() > roomBytes) return null;
            flights.setLost(lost, false);
            counters.resends++;
            return lost;
        }
        int wantedBytes = (int) Math.min(queue.unsentBytes(), Math.min(maxPayloadBytes, queue.aheadRoomBytes()));
        if (wantedBytes == 0) return null;
        int allowedBytes = DatagramPort.lengthWithin(roomBytes) - Datagram.HEADER_BYTES;
        if (allowedBytes < wantedBytes) {
            // Filling every sliver of room would grind the stream into ever smaller datagrams.
            if (mayWait && roomBytes < windowBytes / 2) return null;
            allowedBytes = Math.max(allowedBytes, CreditPool.MIN_DATAGRAM_BYTES - Datagram.HEADER_BYTES);
        }
        if (flights.first() == null) timer.restart(nowNs);
        long position = queue.sentPosition();
        return flights.add(position, queue.cut(Math.min(wantedBytes, allowedBytes)), lastSerial + 1);
    }

    /** Writes this side's fields and the flight's bytes, if any, into a datagram whose ranges are in place. */
    void write(Datagram datagram, @Nullable Flight flight, long nowNs) {
        lastSerial++;
        datagram.putTransmission(lastSerial, flight == null ? 0 : flight.position, RoundTrip.stamp(nowNs));
        if (flight != null) {
            flight.serial = lastSerial;
            flight.sentNs = nowNs;
            queue.copy(flight.position, datagram.bytes(), datagram.payloadOffset(), flight.length);
        }
        if (queue.unsentBytes() > 0) {
            datagram.raise(Datagram.BACKLOG);
        } else {
            drainedSerial = lastSerial;
            extraCreditBytes = 0;
        }
        if (isProbeDue || (flight != null && needsPromptAnswer(flight))) {
            if (!isProbeDue && !isAnswerDue()) timer.restart(nowNs);
            datagram.raise(Datagram.ACK_NOW);
            askingSerial = lastSerial;
            isProbeDue = false;
        }
    }

    private boolean needsPromptAnswer(Flight flight) {
        boolean isResend = flight.serial != flight.firstSerial;
        int quietBytes = Math.min(MAX_QUIET_BYTES, windowBytes() / 2);
        boolean isFillingUp = flights.chargeBytes() > Math.max(flight.chargeBytes(), quietBytes);
        return isResend || isFillingUp || queue.unsentBytes() > quietBytes;
    }

    /** Returns whether the datagram acknowledges only what was sent, in order. */
    boolean isPlausible(Datagram datagram) {
        long position = datagram.ackPosition();
        if (position < 0 || position > queue.sentPosition()) return false;
        for (int i = 0; i < datagram.rangeCount(); i++) {
            if (datagram.rangeStart(i) <= position || datagram.rangeEnd(i) <= datagram.rangeStart(i)) return false;
            position = datagram.rangeEnd(i);
        }
        return position <= queue.sentPosition()
                && datagram.echoSerial() >= 0
                && datagram.echoSerial() <= lastSerial
                && isCredit(datagram.baseCreditBytes())
                && isCredit(datagram.extraCreditBytes());
    }

    private static boolean isCredit(int bytes) {
        return bytes >= 0 && bytes <= Datagram.MAX_AHEAD_BYTES;
    }

    /** Takes the acknowledgement in the peer's newest datagram. */
    void onAcknowledgement(Datagram datagram, long nowNs) {
        if (datagram.echoSerial() > echoedSerial) {
            echoedSerial = datagram.echoSerial();
            roundTrip.onEcho(datagram.echoStamp(), nowNs);
            timer.restart(nowNs);
        }
        baseCreditBytes = datagram.baseCreditBytes();
        extraCreditBytes = echoedSerial > drainedSerial ? datagram.extraCreditBytes() : 0;
        settleFlights(datagram, nowNs);
        counters.unacknowledgedBytes -= queue.acknowledge(datagram.ackPosition());
    }

    private void settleFlights(Datagram datagram, long nowNs) {
        int inFlightBytes = flights.chargeBytes();
        int rangeCount = datagram.rangeCount();
        int nextRange = 0;
        long arrivedStart = 0;
        long arrivedEnd = datagram.ackPosition();
        isAnyOvertaken = false;
        Flight previous = null;
        Flight flight = flights.first();
        while (flight != null && flight.firstSerial <= echoedSerial) {
            Flight next = flight.next;
            long end = flight.position + flight.length;
            for (; end > arrivedEnd && nextRange < rangeCount; nextRange++) {
                arrivedStart = datagram.rangeStart(nextRange);
                arrivedEnd = datagram.rangeEnd(nextRange);
            }
            if (flight.position >= arrivedStart && end <= arrivedEnd) {
                congestion.onDelivered(flight.chargeBytes(), inFlightBytes);
                flights.remove(previous, flight);
            } else if (flight.position > arrivedEnd && datagram.has(Datagram.MORE_RANGES)) {
                // Nothing is said of the rest, so it has to be asked about again.
                isAnyOvertaken = true;
                return;
            } else {
                if (!flight.isLost && flight.serial < echoedSerial) onOvertaken(flight, datagram, nowNs);
                previous = flight;
            }
            flight = next;
        }
    }

    private void onOvertaken(Flight flight, Datagram datagram, long nowNs) {
        if (datagram.has(Datagram.REORDERED) && nowNs - flight.sentNs < roundTrip.boundNs()) {
            isAnyOvertaken = true;
        } else {
            flights.setLost(flight, true);
            congestion.onLost(flight.serial, lastSerial, baseCreditBytes + extraCreditBytes);
        }
    }

    /** Runs the resend timer. */
    void onTime(long nowNs) {
        Flight oldest = flights.first();
        if (oldest == null || delayNs(nowNs) > 0) return;
        if (oldest.length <= MAX_BLIND_RESEND_BYTES && nowNs - oldest.sentNs >= timer.patienceNs()) {
            flights.setLost(oldest, true);
        }
        isProbeDue = true;
        timer.backOff(nowNs);
    }

    /** Returns the time until {@link #onTime} has work. */
    long delayNs(long nowNs) {
        return flights.first() == null ? Scheduler.FOREVER : timer.delayNs(isAnswerDue() || isAnyOvertaken, nowNs);
    }

    private boolean isAnswerDue() {
        return askingSerial > echoedSerial;
    }

    private int windowBytes() {
        return congestion.within(baseCreditBytes + extraCreditBytes);
    }

    void trim() {
        queue.trim();
    }
}
