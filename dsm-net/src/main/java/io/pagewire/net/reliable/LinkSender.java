package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Scheduler;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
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

    /** A datagram that is lost this often, while no full one arrives, may be too long for the path. */
    private static final int SUSPECT_LOSSES = 3;

    final PathMtu path;

    private final Counters counters;
    private final SendQueue queue;
    private final Flights flights = new Flights();
    private final RoundTrip roundTrip = new RoundTrip();
    private final ResendTimer timer = new ResendTimer(roundTrip);
    private final CongestionWindow congestion;
    private long lastSerial;
    private long echoedSerial;

    /** How many full datagrams are known to have arrived. */
    private long fullArrivals;

    /** The last transmission before the path's size came into doubt. */
    private long doubtedSerial;

    /** The last transmission that asked for a prompt answer. */
    private long askingSerial;

    /** The last transmission that reported no backlog, and so gave back any extra credit. */
    private long drainedSerial;

    private int baseCreditBytes;
    private int extraCreditBytes;
    private boolean isAnyOvertaken;
    private boolean isProbeDue;

    /** The end of the last bytes that went to the group. */
    private long sharedEndPosition;

    private int unannouncedChargeBytes;
    private int sharedLossesInARow;
    private boolean isAnnouncementOwed;
    private boolean isAskingOwed;

    LinkSender(ChunkPool pool, Counters counters, DatagramPort port, int firstCreditBytes) {
        this.counters = counters;
        queue = new SendQueue(pool);
        path = new PathMtu(port.sureDatagramBytes(), port.maxDatagramBytes(), roundTrip);
        congestion = new CongestionWindow(DatagramPort.chargeBytes(path.bytes()));
        baseCreditBytes = firstCreditBytes;
    }

    void enqueue(DirectBuffer buffer, int offset, int length) {
        queue.append(buffer, offset, length);
        count(length);
    }

    MutableDirectBuffer claim(int length) {
        MutableDirectBuffer message = queue.claim(length);
        count(length);
        return message;
    }

    private void count(int messageBytes) {
        counters.unacknowledgedBytes += Integer.BYTES + messageBytes;
        counters.messages++;
    }

    /** Returns the datagram in which the flight's bytes already lie behind a header with no ranges, if any. */
    @Nullable
    Datagram datagramOf(Flight flight) {
        return queue.datagramOf(flight.position, flight.length);
    }

    void onResized(int formerBytes) {
        if (path.bytes() < formerBytes) congestion.forgive(lastSerial);
        congestion.resize(DatagramPort.chargeBytes(path.bytes()));
    }

    private int maxPayloadBytes() {
        return path.bytes() - Datagram.HEADER_BYTES;
    }

    boolean hasBacklog() {
        return queue.unsentBytes() > 0 || flights.firstLost() != null;
    }

    boolean hasUnacknowledged() {
        return queue.ackPosition() < queue.endPosition();
    }

    boolean isProbeDue() {
        return isProbeDue;
    }

    long sentPosition() {
        return queue.sentPosition();
    }

    long endPosition() {
        return queue.endPosition();
    }

    int baseCreditBytes() {
        return baseCreditBytes;
    }

    /** Returns what to send now from below a position, if the window allows. The caller must then {@link #write} it. */
    @Nullable
    Flight nextFlight(long limitPosition, long nowNs) {
        Flight lost = flights.firstLost();
        if (lost != null) {
            if (lost.length > maxPayloadBytes()) flights.split(lost, maxPayloadBytes());
            if (mayWait() && !isProbeDue && lost.chargeBytes() > windowBytes() - flights.chargeBytes()) return null;
            flights.setLost(lost, false);
            counters.resends++;
            if (lost.isShared) counters.repairs++;
            return lost;
        }
        int bytes = sendableBytes(Math.min(queue.unsentBytes(), limitPosition - sentPosition()), Datagram.HEADER_BYTES);
        if (bytes == 0) return null;
        long position = sentPosition();
        return addFlight(position, queue.cut(bytes, true), Datagram.HEADER_BYTES, nowNs);
    }

    /** Returns how many of the stream's next bytes may go now, in one datagram with such a header. */
    int sendableBytes(long unsentBytes, int headerBytes) {
        int wantedBytes = (int) Math.min(unsentBytes, Math.min(path.bytes() - headerBytes, queue.aheadRoomBytes()));
        if (wantedBytes <= 0 || flights.firstLost() != null) return 0;
        int windowBytes = windowBytes();
        int roomBytes = windowBytes - flights.chargeBytes();
        int allowedBytes = DatagramPort.lengthWithin(roomBytes) - headerBytes;
        if (allowedBytes >= wantedBytes) return wantedBytes;
        // Filling every sliver of room would grind the stream into ever smaller datagrams.
        if (mayWait() && roomBytes < windowBytes / 2) return 0;
        return Math.min(wantedBytes, Math.max(allowedBytes, CreditPool.MIN_DATAGRAM_BYTES - Datagram.HEADER_BYTES));
    }

    /** To wait for room is safe only while an answer is due; if none is, one more datagram goes and asks for it. */
    private boolean mayWait() {
        return isAnswerDue() && flights.chargeBytes() > 0;
    }

    private Flight addFlight(long position, int length, int headerBytes, long nowNs) {
        if (flights.first() == null) timer.restart(nowNs);
        return flights.add(position, length, headerBytes, lastSerial + 1);
    }

    /** Writes the stream's next bytes as the datagram's payload. */
    void copyNext(Datagram datagram, int length) {
        queue.copy(sentPosition(), datagram.bytes(), datagram.payloadOffset(), length);
    }

    /**
     * Books the stream's next bytes as sent to the group. They use up a serial that the peer never sees, so that its
     * answer to the announcement, which has a later one, shows whether they arrived.
     */
    void onShared(int length, int headerBytes, long nowNs) {
        long position = sentPosition();
        Flight flight = addFlight(position, queue.cut(length, false), headerBytes, nowNs);
        flight.isShared = true;
        flight.serial = ++lastSerial;
        flight.sentNs = nowNs;
        sharedEndPosition = sentPosition();
        unannouncedChargeBytes += flight.chargeBytes();
        isAnnouncementOwed = true;
        if (needsPromptAnswer(flight)) {
            onAsking(nowNs);
            isAskingOwed = true;
        }
    }

    /** Has the next datagram tell the peer to read the group. */
    void oweAnnouncement() {
        isAnnouncementOwed = true;
    }

    boolean isAnnouncementOwed() {
        return isAnnouncementOwed;
    }

    boolean isHalfUnannounced() {
        return unannouncedChargeBytes >= windowBytes() / 2;
    }

    int sharedLossesInARow() {
        return sharedLossesInARow;
    }

    void forgetSharedLosses() {
        sharedLossesInARow = 0;
    }

    /** Writes this side's fields and the flight's bytes, if any, into a datagram whose ranges are in place. */
    void write(Datagram datagram, @Nullable Flight flight, long nowNs) {
        lastSerial++;
        datagram.putTransmission(lastSerial, flight == null ? sentPosition() : flight.position, RoundTrip.stamp(nowNs));
        if (flight != null) {
            flight.serial = lastSerial;
            flight.sentNs = nowNs;
            if (datagram != datagramOf(flight)) {
                queue.copy(flight.position, datagram.bytes(), datagram.payloadOffset(), flight.length);
            }
        }
        if (queue.unsentBytes() > 0) {
            datagram.raise(Datagram.BACKLOG);
        } else {
            drainedSerial = lastSerial;
            extraCreditBytes = 0;
        }
        // The first announcement may be lost, so every datagram repeats it until the bytes are acknowledged.
        if (isAnnouncementOwed || queue.ackPosition() < sharedEndPosition) datagram.raise(Datagram.READ_GROUP);
        isAnnouncementOwed = false;
        unannouncedChargeBytes = 0;
        if (isProbeDue || isAskingOwed || (flight != null && needsPromptAnswer(flight))) {
            onAsking(nowNs);
            datagram.raise(Datagram.ACK_NOW);
            isProbeDue = false;
            isAskingOwed = false;
        }
    }

    private void onAsking(long nowNs) {
        if (!isProbeDue && !isAnswerDue()) timer.restart(nowNs);
        askingSerial = lastSerial;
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
        // What went to the group can be read, and acknowledged, before any later serial.
        while (flight != null && (flight.firstSerial <= echoedSerial || flight.position < datagram.ackPosition())) {
            Flight next = flight.next;
            long end = flight.position + flight.length;
            for (; end > arrivedEnd && nextRange < rangeCount; nextRange++) {
                arrivedStart = datagram.rangeStart(nextRange);
                arrivedEnd = datagram.rangeEnd(nextRange);
            }
            if (flight.position >= arrivedStart && end <= arrivedEnd) {
                congestion.onDelivered(flight.chargeBytes(), inFlightBytes);
                if (flight.isOnlyShared()) {
                    sharedLossesInARow = 0;
                } else if (flight.length >= maxPayloadBytes()) {
                    fullArrivals++;
                    if (flight.firstSerial > doubtedSerial) path.onConfirmed();
                }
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
            // What was sent before the path shrank says nothing about multicast.
            if (flight.isOnlyShared() && flight.headerBytes + flight.length <= path.bytes()) sharedLossesInARow++;
            flights.setLost(flight, true);
            suspectLength(flight);
            congestion.onLost(flight.serial, lastSerial, baseCreditBytes + extraCreditBytes);
        }
    }

    /** Takes a flight that was lost while the peer was answering. */
    private void suspectLength(Flight flight) {
        if (flight.fullArrivalsAtLoss != fullArrivals) flight.suspectLosses = 0;
        flight.fullArrivalsAtLoss = fullArrivals;
        if (++flight.suspectLosses >= SUSPECT_LOSSES && path.onVanishing(Datagram.HEADER_BYTES + flight.length)) {
            doubtedSerial = lastSerial;
        }
    }

    /** Runs the resend timer, and asks for larger datagrams if the queue could fill them. */
    void onTime(long nowNs) {
        if (queue.unsentBytes() > maxPayloadBytes()) path.onDemand(nowNs);
        Flight oldest = flights.first();
        if (oldest == null || delayNs(nowNs) > 0) return;
        // What went to the group may lie unread at the peer, for want of its announcement.
        // And on a slow path it more likely waits in a queue, which a copy would only lengthen.
        boolean mayResendBlindly =
                oldest.length <= MAX_BLIND_RESEND_BYTES && !oldest.isOnlyShared() && !timer.suspectsQueue();
        if (mayResendBlindly && !oldest.isLost && nowNs - oldest.sentNs >= timer.patienceNs()) {
            flights.setLost(oldest, true);
            // Unless the bare probe just before it was answered, the peer may only be paused.
            if (echoedSerial >= oldest.serial - 1) suspectLength(oldest);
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
