package io.pagewire;

/**
 * What one node has done since it joined.
 *
 * @param messages protocol messages sent to other nodes
 * @param datagrams datagrams sent, with resends and bare acknowledgements
 * @param bytes the bytes of those datagrams
 * @param resends datagrams sent again because they seemed lost
 * @param dropped datagrams received and dropped as foreign, stale or malformed
 * @param remoteFaults accesses that had to ask another node for pages and wait for them
 * @param pagesFetched pages received from their homes
 * @param diffsSent diffs of single pages sent to their homes
 * @param pagesPushed diffs of single pages sent to their readers unasked, each counted once
 * @param homesMoved pages whose home has moved to this node
 * @param residentBytes off-heap memory that holds pages and twins now
 * @param multicasts those of the datagrams that went to the job's multicast group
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
        long pagesPushed,
        long homesMoved,
        long residentBytes,
        long multicasts) {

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
                pagesPushed - earlier.pagesPushed,
                homesMoved - earlier.homesMoved,
                residentBytes - earlier.residentBytes,
                multicasts - earlier.multicasts);
    }
}
