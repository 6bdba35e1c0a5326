package io.pagewire.net.reliable;

import io.pagewire.net.TransportCounts;
import io.pagewire.net.secure.SealedPort;
import org.jspecify.annotations.Nullable;

/** The running totals that the parts of one transport share. */
final class Counters {
    long messages;
    long datagrams;
    long bytes;
    long resends;
    long foreign;
    long stale;
    long malformed;
    long multicastDatagrams;
    long repairs;
    long unacknowledgedBytes;

    TransportCounts snapshot(@Nullable SealedPort sealed) {
        long allStale = stale + (sealed == null ? 0 : sealed.replayed());
        long allMalformed = malformed + (sealed == null ? 0 : sealed.unverified());
        return new TransportCounts(
                messages, datagrams, bytes, resends, foreign, allStale, allMalformed, multicastDatagrams, repairs);
    }
}
