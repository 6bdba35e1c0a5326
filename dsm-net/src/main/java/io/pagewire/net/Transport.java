package io.pagewire.net;

import java.net.InetSocketAddress;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * Messages between the members of one job, delivered once and in each sender's order. A state machine: it is told the
 * time, and belongs to the {@link Scheduler}'s current owner.
 */
public interface Transport {
    /** The version of the datagrams within a job. Greetings have one layout in every version, so joining checks it. */
    int WIRE_VERSION = 1;

    /** The longest message. */
    int MAX_MESSAGE_BYTES = 1 << 30;

    /** The longest message that can be {@linkplain #claim claimed}. */
    int MAX_CLAIM_BYTES = 61_440;

    /** Returns whether a message is long enough to be worth a claim, and not too long. */
    static boolean isClaimable(int length) {
        return length >= MAX_CLAIM_BYTES / 2 && length <= MAX_CLAIM_BYTES;
    }

    /** Takes what arrives. Buffers are valid only during a call, and a call may send. */
    interface Receiver {
        /** Takes the next message of a member. Its flow-control credit is returned whatever becomes of it. */
        void onMessage(int from, DirectBuffer buffer, int offset, int length);

        /** Takes a greeting, which anybody may have sent. */
        void onGreeting(InetSocketAddress from, DirectBuffer buffer, int offset, int length);
    }

    /** Sends one unreliable datagram, at once and outside any job. This is how nodes find each other. */
    void greet(InetSocketAddress to, DirectBuffer buffer, int offset, int length);

    /** Returns the length of the longest greeting. */
    int maxGreetingBytes();

    /** Takes strangers' greetings from now on. A sealed port otherwise hears only those that it has greeted. */
    void keepListening();

    /** Returns who last called with a wrong or missing secret, or else why this node's own calls were turned away. */
    Optional<String> lastMismatch();

    /** Becomes a member of the job with this token. Until then only greetings pass. */
    void open(long token, int rank, List<InetSocketAddress> members, long nowNs);

    /** Queues a copy of a message for another member. The next {@link #poll} sends it, with others if they fit. */
    void send(int to, DirectBuffer buffer, int offset, int length);

    /** Like {@link #send} with no copy: returns the message's room, which the caller fills before any other call. */
    MutableDirectBuffer claim(int to, int length);

    /**
     * Queues a copy of a message for several other members. Each gets it in order with everything else from this one,
     * exactly as if it had been sent to each. Where multicast works and pays, it crosses this member's link once.
     */
    void multicast(BitSet to, DirectBuffer buffer, int offset, int length);

    /** Returns whether a long message to this many members would now be multicast. */
    boolean multicastsTo(int members);

    /** Has the next {@link #poll} send the member a datagram, if only an acknowledgement, as a sign of life. */
    void ping(int to);

    /** Has the next {@link #poll} send every acknowledgement that is waiting for a ride. */
    void acknowledgeNow();

    /** Returns when a datagram last came from the member, or else when the transport was opened. */
    long lastHeardNs(int member);

    /** Returns the bytes that are queued or in flight, to all members. */
    long unacknowledgedBytes();

    /** Returns the members that have yet to acknowledge something that was sent to them. */
    BitSet awaited();

    /** See {@link Machine#onDatagram}. */
    void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs);

    /** See {@link Machine#hasWork}. */
    boolean hasWork();

    /** See {@link Machine#poll}. Members are served in the order in which they were first sent to. */
    long poll(long nowNs);

    /** Returns the counts so far. */
    TransportCounts counts();
}
