package io.pagewire.net.fabric.live;

import io.pagewire.net.Scheduler;
import io.pagewire.net.fabric.live.Frame.Kind;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableRingBuffer;
import org.agrona.ExpandableRingBuffer.MessageConsumer;
import org.agrona.MutableDirectBuffer;

/**
 * A node's modelled processor, which spends the LogGP overheads on one datagram after another. An arrival waits here
 * until its overhead has passed, and is then measured against the clock. Times are on the router's clock.
 */
final class Processor {
    /** Takes a datagram that has been received. */
    interface Receiver {
        void onReceived(Kind kind, int fromSeat, DirectBuffer buffer, int offset, int length);
    }

    private static final int FIRST_BYTES = 1 << 16;
    private static final int MAX_BATCH_DATAGRAMS = 16;

    private final Terms terms;
    private final Receiver receiver;
    private final ExpandableRingBuffer arrivals;
    private final Frame head = new Frame();
    private final MessageConsumer peeker = this::peek;
    private final MessageConsumer taker = this::take;
    private long freeNs;

    // Of the first arrival.
    private long arrivalNs;
    private long receiveNs;
    private boolean isBegun;
    private long endNs;

    private long batchStartNs;
    private int batchDatagrams;
    private boolean isComputing;
    private long stolenNs;
    private long takenNs;
    private long datagrams;
    private long lateNs;
    private long excessPpm;

    Processor(Terms terms, int maxHeldBytes, Receiver receiver, long nowNs) {
        this.terms = terms;
        this.receiver = receiver;
        arrivals = newQueue(maxHeldBytes);
        freeNs = nowNs;
    }

    static ExpandableRingBuffer newQueue(int maxBytes) {
        return new ExpandableRingBuffer(FIRST_BYTES, Math.max(4 * FIRST_BYTES, maxBytes), false);
    }

    boolean hasArrivals() {
        return !arrivals.isEmpty();
    }

    /** Says whether all threads are in their own code, so that an arrival has to interrupt them. */
    void setComputing(boolean isComputing) {
        this.isComputing = isComputing;
    }

    /** Returns the time that interruptions have taken from the program since the last call. */
    long takeStolenNs() {
        long owedNs = stolenNs;
        stolenNs = 0;
        return owedNs;
    }

    /** Spends the overhead of a send, and returns when that ends. */
    long send(int bytes, long nowNs) {
        begin(nowNs);
        return occupy(nowNs, terms.send().ns(bytes));
    }

    /** Keeps a frame, unless there is no room for it. */
    boolean offer(Frame frame) {
        boolean isFirst = arrivals.isEmpty();
        if (!arrivals.append(frame.bytes(), 0, frame.bytes().capacity())) return false;
        if (isFirst) arrivals.consume(peeker, 1);
        return true;
    }

    /** Returns the time until the first arrival has been received, if nothing is sent before that begins. */
    long delayNs(long nowNs) {
        if (arrivals.isEmpty()) return Scheduler.FOREVER;
        begin(nowNs);
        return (isBegun ? endNs : later(freeNs, arrivalNs) + overheadNs()) - nowNs;
    }

    /** Hands the first arrival over. Its {@link #delayNs} must have passed. */
    void receive(long nowNs) {
        takenNs = nowNs;
        arrivals.consume(taker, 1);
        isBegun = false;
        arrivals.consume(peeker, 1);
        boolean hasMore = !arrivals.isEmpty() && arrivalNs - batchStartNs <= 0;
        batchDatagrams = hasMore ? (batchDatagrams + 1) % MAX_BATCH_DATAGRAMS : 0;
    }

    /** Like a real host, this one reads all that was waiting before it answers, and so acknowledges that once. */
    boolean isInBatch() {
        return batchDatagrams > 0;
    }

    /** Adds the real time that the protocol took over an arrival, which is this host's computing and not lateness. */
    void onWorked(long durationNs) {
        freeNs = later(freeNs, endNs + durationNs);
    }

    Lateness lateness() {
        return new Lateness(datagrams, lateNs, excessPpm, 0);
    }

    private void begin(long nowNs) {
        if (isBegun || arrivals.isEmpty() || nowNs - later(freeNs, arrivalNs) < 0) return;
        isBegun = true;
        if (!isInBatch()) batchStartNs = later(freeNs, arrivalNs);
        endNs = occupy(arrivalNs, overheadNs());
    }

    /** A handler that is still running reads on without another interrupt. */
    private long overheadNs() {
        return receiveNs + (isComputing && arrivalNs - freeNs > 0 ? terms.interruptNs() : 0);
    }

    private long occupy(long fromNs, long durationNs) {
        if (isComputing && terms.isUniprocessor()) stolenNs += durationNs;
        freeNs = later(freeNs, fromNs) + durationNs;
        return freeNs;
    }

    private boolean peek(MutableDirectBuffer buffer, int offset, int length, int headOffset) {
        head.wrap(buffer, offset, length);
        arrivalNs = head.timeNs();
        receiveNs = terms.receive().ns(head.payloadBytes());
        return false;
    }

    private boolean take(MutableDirectBuffer buffer, int offset, int length, int headOffset) {
        head.wrap(buffer, offset, length);
        int bytes = head.payloadBytes();
        long thisLateNs = head.behindNs() + (takenNs - endNs);
        long modelledNs = terms.send().ns(bytes) + head.transitNs() + (endNs - arrivalNs);
        datagrams++;
        lateNs += thisLateNs;
        excessPpm += Math.round(Lateness.PPM * thisLateNs / Math.max(1, modelledNs));
        receiver.onReceived(head.kind(), head.peer(), buffer, offset + Frame.HEADER_BYTES, bytes);
        return true;
    }

    private static long later(long oneNs, long otherNs) {
        return oneNs - otherNs > 0 ? oneNs : otherNs;
    }
}
