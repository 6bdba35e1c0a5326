package io.pagewire.net.secure;

import static io.pagewire.net.SocketAddresses.describe;

import io.pagewire.net.DatagramPort;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Names a wrong or missing secret on both sides. The callee logs it and sends a notice. That cannot be authenticated,
 * so the caller gives up only when it has had nothing but notices for a while.
 */
public final class Mismatches {
    private static final long PATIENCE_NS = 3_000_000_000L;
    private static final int MIN_NOTICES = 3;

    /** More calls in a row without a notice than loss would explain. */
    private static final int MAX_UNNOTICED_CALLS = 16;

    private static final long LOG_PERIOD_NS = 10_000_000_000L;
    private static final Cause[] CAUSES = Cause.values();

    /** Travels as its ordinal, in every version. */
    enum Cause {
        OTHER_SECRET("has another secret", "has another secret"),
        CALLER_HAS_NONE("has no secret, but this process has one", "has a secret, but this node has none"),
        CALLEE_HAS_NONE("has a secret, but this process has none", "has no secret, but this node has one"),
        OTHER_VERSION("runs another version of Pagewire", "runs another version of Pagewire");

        private final String ofCaller;
        private final String ofCallee;

        Cause(String ofCaller, String ofCallee) {
            this.ofCaller = ofCaller;
            this.ofCallee = ofCallee;
        }

        private String advice() {
            return this == OTHER_VERSION ? "" : " (DSM_SECRET or DSM_SECRET_FILE must give all the same one)";
        }
    }

    private final DatagramPort port;
    private final UnsafeBuffer notice = new UnsafeBuffer(new byte[Envelope.HEADER_BYTES]);
    private @Nullable String lastTurnedAway;
    private @Nullable String lastNotice;
    private long loggedNs;
    private int notices;
    private long firstNoticeNs;
    private long lastNoticedCall;

    Mismatches(DatagramPort port) {
        this.port = port;
    }

    /** Returns those of a sealed port, or new ones for a port without a secret. */
    public static Mismatches of(DatagramPort port) {
        return port instanceof SealedPort sealed ? sealed.mismatches() : new Mismatches(port);
    }

    /** Returns what the last notice said, for a caller whose time is up before its patience is. */
    public @Nullable String lastNotice() {
        return lastNotice;
    }

    /** Returns who was last turned away and why, if anybody was. */
    public @Nullable String lastTurnedAway() {
        return lastTurnedAway;
    }

    /**
     * Takes a datagram that a process without a secret could not read, and returns whether it is a call from one with.
     *
     * @param unansweredCalls how many datagrams this process has sent, if it has yet to get a sound answer; else 0
     * @throws MismatchException if it is time to give up
     */
    public boolean onUnreadable(
            InetSocketAddress from, DirectBuffer in, int offset, int length, long unansweredCalls, long nowNs) {
        byte kind = Envelope.kind(in, offset, length);
        if (kind == Envelope.NOTICE) onNotice(from, in, offset, unansweredCalls, nowNs);
        if (kind == Envelope.HELLO) turnAway(from, Cause.CALLEE_HAS_NONE, in, offset, nowNs);
        return kind == Envelope.HELLO;
    }

    /** The notice repeats the end of the call's header, and is never longer than the call. */
    @SuppressWarnings("EnumOrdinal") // The order of the causes is fixed.
    void turnAway(InetSocketAddress caller, Cause cause, DirectBuffer call, int offset, long nowNs) {
        if (!SealedPort.isAnswerable(port, caller)) return;
        notice.putBytes(0, call, offset, Envelope.HEADER_BYTES);
        Envelope.begin(notice, Envelope.HEADER_BYTES, Envelope.NOTICE, cause.ordinal());
        port.send(caller, notice, 0, Envelope.HEADER_BYTES);
        if (lastTurnedAway != null && nowNs - loggedNs < LOG_PERIOD_NS) return;
        loggedNs = nowNs;
        lastTurnedAway = "a node at " + describe(caller) + " was turned away: it " + cause.ofCaller + cause.advice();
        LoggerFactory.getLogger(Mismatches.class).warn(lastTurnedAway);
    }

    /** Takes a notice that answers the call of this number, counted from 1. Each call is answered once. */
    void onNotice(InetSocketAddress callee, DirectBuffer in, int offset, long call, long nowNs) {
        int code = Envelope.detail(in, offset);
        if (call <= lastNoticedCall || code >= CAUSES.length) return;
        if (call - lastNoticedCall > MAX_UNNOTICED_CALLS) notices = 0;
        lastNoticedCall = call;
        if (notices++ == 0) firstNoticeNs = nowNs;
        Cause cause = CAUSES[code];
        String who = callee.isUnresolved() ? "the process that it calls" : "the process at " + describe(callee);
        lastNotice = who + " " + cause.ofCallee + cause.advice();
        if (notices < MIN_NOTICES || nowNs - firstNoticeNs < PATIENCE_NS) return;
        throw new MismatchException("this node cannot join: " + lastNotice);
    }
}
