package io.pagewire;

/**
 * What one node has done since it joined.
 *
 * @param messages protocol messages sent to other nodes
 * @param datagrams datagrams sent, with resends and bare acknowledgements
 * @param bytes the bytes of those datagrams
 * @param resends datagrams sent again because they seemed lost
 * @param dropped datagrams received and dropped as foreign, stale or malformed
 * @param remoteFaults accesses that had to fetch pages from another node and wait for them
 * @param pagesFetched pages received from their homes
 * @param diffsSent diffs of single pages sent to their homes
 * @param residentBytes off-heap memory that holds pages and twins now
 */
public record Stats(
        long messages,
        long datagrams,
        long bytes,
        long resends,
        long dropped,
        long remoteFaults,
        long pagesFetched,
        long diffsSent,
        long residentBytes) {

    /** Returns what has been added since an earlier snapshot. */
    public Stats minus(Stats earlier) {
        return new Stats(
                messages - earlier.messages,
                datagrams - earlier.datagrams,
                bytes - earlier.bytes,
                resends - earlier.resends,
                dropped - earlier.dropped,
                remoteFaults - earlier.remoteFaults,
                pagesFetched - earlier.pagesFetched,
                diffsSent - earlier.diffsSent,
                residentBytes - earlier.residentBytes);
    }
}
