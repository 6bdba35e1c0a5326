package io.pagewire.net;

/**
 * What one transport has sent and refused.
 *
 * @param messages messages sent
 * @param datagrams datagrams sent, with resends and bare acknowledgements
 * @param bytes the bytes of those datagrams
 * @param resends datagrams sent again
 * @param foreign datagrams dropped as belonging to another job, version or protocol
 * @param stale datagrams dropped as already seen
 * @param malformed datagrams dropped for their length, checksum or contents
 */
public record TransportCounts(
        long messages, long datagrams, long bytes, long resends, long foreign, long stale, long malformed) {}
