package io.pagewire.net.fabric.live;

import io.pagewire.net.Scheduler;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.live.Frame.Kind;
import org.agrona.BitUtil;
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

    /** When a send last found the processor idle. */
    private long rousedNs;

    /** When the last arrival would have been handled, had this host been in time. */
    private long dueFreeNs;

    // Of the first arrival.
    private long arrivalNs;
    private long receiveNs;
    private boolean isBegun;
    private long missedNs;
    private long endNs;

    private long batchStartNs;
    private int batchDatagrams;
    private boolean isHandling;
    private boolean mustInterrupt;
    private boolean isFullyUsed;
    private long stolenNs;
    private long takenNs;
    private long modelledNs;
    private long datagrams;
    private long lateNs;
    private long excessPpm;

    Processor(Terms terms, int maxHeldBytes, Receiver receiver, long nowNs) {
        this.terms = terms;
        this.receiver = receiver;
        arrivals = newQueue(maxHeldBytes);
        freeNs = nowNs;
        rousedNs = nowNs;
        dueFreeNs = nowNs;
        modelledNs = terms.send().fixedNs() + terms.receive().fixedNs();
    }

    static ExpandableRingBuffer newQueue(int maxBytes) {
        return new ExpandableRingBuffer(
                FIRST_BYTES, BitUtil.findNextPositivePowerOfTwo(Math.max(4 * FIRST_BYTES, maxBytes)), false);
    }

    boolean hasArrivals() {
        return !arrivals.isEmpty();
    }

    /** Says how many threads are in the runtime, and how many in their own code. */
    void setThreads(int calling, int computing) {
        mustInterrupt = Profile.mustInterrupt(calling > 0, computing, terms.processors());
        isFullyUsed = computing >= terms.processors();
    }

    /** Returns the time that interruptions have taken from the program since the last call. */
    long takeStolenNs() {
        long owedNs = stolenNs;
        stolenNs = 0;
        return owedNs;
    }

    /** Spends the overhead of a send, and returns when that ends. A handler answers before it reads on. */
    long send(int bytes, long nowNs) {
        if (!isHandling) begin(nowNs);
        if (nowNs - freeNs > 0) rousedNs = nowNs;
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

    /** Hands the first arrival over. Its {@link #delayNs} must have passed, and {@link #onHandled} follows. */
    void receive(long nowNs) {
        takenNs = nowNs;
        isHandling = true;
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
    void onHandled(long nowNs) {
        isHandling = false;
        long handledNs = endNs + (nowNs - takenNs);
        freeNs = later(freeNs, handledNs);
        dueFreeNs = handledNs - missedNs;
    }

    /** Counts a thread's waking too late from an overhead as more lateness of the last datagram. */
    void onOverslept(long durationNs) {
        addLateness(durationNs);
    }

    Lateness lateness() {
        return new Lateness(datagrams, lateNs, excessPpm, 0);
    }

    private void begin(long nowNs) {
        if (isBegun || arrivals.isEmpty() || nowNs - later(freeNs, arrivalNs) < 0) return;
        isBegun = true;
        if (!isInBatch()) batchStartNs = later(freeNs, arrivalNs);
        // Had the frame been here and seen to, it would not have waited for a send that began after its turn.
        missedNs = Math.max(0, rousedNs - later(dueFreeNs, arrivalNs));
        endNs = occupy(arrivalNs, overheadNs());
    }

    /** A handler that is still running reads on without another interrupt. */
    private long overheadNs() {
        return receiveNs + (mustInterrupt && arrivalNs - freeNs > 0 ? terms.interruptNs() : 0);
    }

    private long occupy(long fromNs, long durationNs) {
        if (isFullyUsed) stolenNs += durationNs;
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
        modelledNs = terms.send().ns(bytes) + head.transitNs() + (endNs - missedNs - arrivalNs);
        datagrams++;
        addLateness(head.behindNs() + missedNs + (takenNs - endNs));
        receiver.onReceived(head.kind(), head.peer(), buffer, offset + Frame.HEADER_BYTES, bytes);
        return true;
    }

    private void addLateness(long ns) {
        lateNs += ns;
        excessPpm += Math.round(Lateness.PPM * ns / Math.max(1, modelledNs));
    }

    private static long later(long oneNs, long otherNs) {
        return oneNs - otherNs > 0 ? oneNs : otherNs;
    }
}
