package io.pagewire.net.reliable;

import io.pagewire.net.Scheduler;

/**
 * The largest datagram that reaches one peer, found by probing in the manner of RFC 8899, without ICMP.
 *
 * <p>Probes go in rounds, beside the traffic. The peer answers each with its length. A round ends with a marker that
 * any path carries, so a probe counts as lost one round trip later, and a silent peer proves nothing.
 */
final class PathMtu {
    /** Sends probes, and hears what they found. */
    interface Prober {
        void probe(long round, int length);

        void onShrunk(int fromBytes, int toBytes);
    }

    /** The length of a round's last probe. */
    static final int MARKER_BYTES = Datagram.HEADER_BYTES;

    /** Random loss of 30% each way takes this many probes in a row once in 48,000 tries. */
    private static final int CONCLUSIVE_LOSSES = 16;

    /** How often the first probe may go alone, if the peer's buffer seems to have been full. */
    private static final int MAX_LONE_ROUNDS = 4;

    private static final int MIN_RUNGS = 3;
    private static final int MAX_RUNGS = 8;

    /** Probes take no credit, so a round is kept short. */
    private static final int ROUND_BYTES = 16 * 1024;

    private static final long MIN_TIMEOUT_NS = 5_000_000;
    private static final long MAX_TIMEOUT_NS = 500_000_000;
    private static final int MAX_REPEATS = 8;
    private static final long FIRST_REST_NS = 1_000_000_000;
    private static final long MAX_REST_NS = 32 * FIRST_REST_NS;

    private enum State {
        UNTRIED,
        /** Looking for a larger size. */
        SEARCHING,
        /** Testing the size in use, which stays in use meanwhile. */
        DOUBTING,
        RESTING
    }

    private final int sureBytes;
    private final int maxBytes;
    private final RoundTrip roundTrip;
    private State state;
    private int bytes;
    private boolean isSearchCutShort;

    /** The size that was given up, until the search that follows has ended. */
    private int formerBytes;

    // The round's probes are evenly spaced above the floor, up to the ceiling.
    private int floorBytes;
    private int ceilingBytes;
    private int rungs;

    private long round;

    /** Answers to earlier rounds may speak of a path that has since changed. */
    private long firstValidRound;

    private int sends;
    private int losses;
    private long deadlineNs;
    private long restEndNs;
    private long restNs = FIRST_REST_NS;

    PathMtu(int sureBytes, int maxBytes, RoundTrip roundTrip) {
        this.sureBytes = sureBytes;
        this.maxBytes = maxBytes;
        this.roundTrip = roundTrip;
        bytes = sureBytes;
        state = sureBytes < maxBytes ? State.UNTRIED : State.RESTING;
    }

    /** Returns the length of the largest datagram to send now. */
    int bytes() {
        return bytes;
    }

    /** Returns how long a datagram may grow by what is optional. One that is sure to arrive stays so. */
    int limitFor(int length) {
        return length <= sureBytes ? sureBytes : bytes;
    }

    /** Returns whether a full datagram could be lost for its length. */
    boolean mayBeTooLong() {
        return bytes > sureBytes;
    }

    private boolean isProbing() {
        return state == State.SEARCHING || state == State.DOUBTING;
    }

    /** Notes that larger datagrams would be of use. A path that has no such traffic is never probed. */
    void onDemand(long nowNs) {
        if (bytes == maxBytes) return;
        if (state == State.UNTRIED) {
            beginLoneProbe();
        } else if (state == State.RESTING && nowNs - restEndNs >= 0) {
            begin(State.SEARCHING, bytes + 1);
        }
    }

    /** Notes that a datagram of this length keeps getting lost, and returns whether that raises a new doubt. */
    boolean onVanishing(int length) {
        if (length <= sureBytes || length > bytes || state == State.DOUBTING) return false;
        isSearchCutShort = state == State.SEARCHING;
        begin(State.DOUBTING, bytes);
        firstValidRound = round;
        return true;
    }

    /** Notes that a full datagram, sent since the last doubt arose, has arrived. */
    void onConfirmed() {
        if (state != State.DOUBTING) return;
        if (isSearchCutShort) begin(State.SEARCHING, maxBytes);
        else state = State.RESTING;
    }

    /** Most paths carry what the interface does, and then one probe is enough. */
    private void beginLoneProbe() {
        begin(State.SEARCHING, maxBytes);
        rungs = 1;
    }

    private void begin(State next, int ceiling) {
        state = next;
        losses = 0;
        nextRound(ceiling);
    }

    private void nextRound(int ceiling) {
        round++;
        sends = 0;
        floorBytes = Math.min(bytes, ceiling - 1);
        ceilingBytes = ceiling;
        rungs = Math.max(MIN_RUNGS, Math.min(MAX_RUNGS, ROUND_BYTES / ceiling));
    }

    private int rung(int number) {
        return floorBytes + ((ceilingBytes - floorBytes) * number + rungs - 1) / rungs;
    }

    /** Returns the time until {@link #onTime} has work. */
    long delayNs(long nowNs) {
        if (!isProbing()) return Scheduler.FOREVER;
        return sends == 0 ? 0 : deadlineNs - nowNs;
    }

    /** Sends a round that is due, or repeats its marker alone: the probes may lie in a paused peer's buffer. */
    void onTime(Prober prober, long nowNs) {
        if (delayNs(nowNs) > 0) return;
        if (sends > MAX_REPEATS) {
            rest(prober, nowNs);
            return;
        }
        if (sends == 0) {
            for (int number = 1; number <= rungs; number++) prober.probe(round, rung(number));
        }
        prober.probe(round, MARKER_BYTES);
        deadlineNs = nowNs + Math.min(Math.max(MIN_TIMEOUT_NS, roundTrip.boundNs()) << sends++, MAX_TIMEOUT_NS);
    }

    /** Returns whether such a probe can have been sent. */
    boolean isPlausible(long probeRound, long length) {
        return probeRound > 0 && probeRound <= round && length >= MARKER_BYTES && length <= maxBytes;
    }

    /** Takes the peer's word that a probe has arrived. */
    void onAnswer(long probeRound, int length, Prober prober, long nowNs) {
        if (probeRound < firstValidRound) return;
        if (length == MARKER_BYTES) {
            if (probeRound == round && isProbing()) onRoundEnded(prober, nowNs);
        } else if (length > bytes) {
            bytes = length;
            losses = 0;
            if (bytes == maxBytes) rest(prober, nowNs);
        } else if (length == bytes) {
            onConfirmed();
        }
    }

    private void onRoundEnded(Prober prober, long nowNs) {
        if (state == State.SEARCHING && bytes >= ceilingBytes) {
            nextRound(maxBytes);
            return;
        }
        // The marker went missing too, as when a large job joins and all probe rank 0 at once.
        if (rungs == 1 && sends > 1 && round < MAX_LONE_ROUNDS) {
            beginLoneProbe();
            return;
        }
        if (ceilingBytes == floorBytes + 1) losses += rungs;
        if (losses < CONCLUSIVE_LOSSES) {
            // The lowest rung that failed is tried again, since it may have been lost by chance.
            int number = 1;
            while (number < rungs && rung(number) <= bytes) number++;
            nextRound(rung(number));
        } else if (state == State.SEARCHING) {
            rest(prober, nowNs);
        } else {
            formerBytes = Math.max(formerBytes, bytes);
            bytes = sureBytes;
            restNs = FIRST_REST_NS;
            begin(State.SEARCHING, ceilingBytes);
        }
    }

    private void rest(Prober prober, long nowNs) {
        state = State.RESTING;
        restEndNs = nowNs + restNs;
        restNs = Math.min(2 * restNs, MAX_REST_NS);
        if (bytes < formerBytes) prober.onShrunk(formerBytes, bytes);
        formerBytes = 0;
    }
}
