package io.pagewire.net.secure;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The hellos that a notice may answer. Each has a random ticket, so seeing one is no help in answering the next. */
final class RecentHellos {
    /** Longer than a round trip, and well under the time for which a caller bears with notices. */
    private static final long RECENT_NS = 1_000_000_000;

    /** The number counts from 1. */
    record Hello(long ticket, long number, Peer callee, long sentNs) {}

    private final Deque<Hello> hellos = new ArrayDeque<>();
    private long count;

    void add(long ticket, Peer callee, long nowNs) {
        expire(nowNs);
        hellos.add(new Hello(ticket, ++count, callee, nowNs));
    }

    @Nullable
    Hello withTicket(long ticket, long nowNs) {
        expire(nowNs);
        for (Hello hello : hellos) {
            if (hello.ticket == ticket) return hello;
        }
        return null;
    }

    private void expire(long nowNs) {
        while (!hellos.isEmpty() && nowNs - hellos.getFirst().sentNs > RECENT_NS) hellos.removeFirst();
    }
}
