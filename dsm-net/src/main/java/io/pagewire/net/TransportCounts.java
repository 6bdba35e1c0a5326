package io.pagewire.net;

/**
 * What one transport has sent and refused.
 *
 * @param messages messages sent, once for each receiver
 * @param datagrams datagrams sent, with resends and bare acknowledgements
 * @param bytes the bytes of those datagrams, of which a multicast one counts once
 * @param resends datagrams sent again
 * @param foreign datagrams dropped as belonging to another job, version or protocol
 * @param stale datagrams dropped as already seen
 * @param malformed datagrams dropped for their length, checksum or contents
 * @param multicastDatagrams those of the datagrams that went to the group
 * @param repairs those of the resends that brought one receiver what it had missed from the group
 */
public record TransportCounts(
        long messages,
        long datagrams,
        long bytes,
        long resends,
        long foreign,
        long stale,
        long malformed,
        long multicastDatagrams,
        long repairs) {
    /** The counts of a transport that has not multicast. */
    public TransportCounts(
            long messages, long datagrams, long bytes, long resends, long foreign, long stale, long malformed) {
        this(messages, datagrams, bytes, resends, foreign, stale, malformed, 0, 0);
    }
}
