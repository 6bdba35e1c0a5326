package io.pagewire.net.reliable;

import io.pagewire.net.TransportCounts;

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

    TransportCounts snapshot() {
        return new TransportCounts(
                messages, datagrams, bytes, resends, foreign, stale, malformed, multicastDatagrams, repairs);
    }
}
