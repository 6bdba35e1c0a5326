package io.pagewire.net.fabric;

/**
 * What a fabric has carried.
 *
 * @param datagrams those sent, a multicast counting once
 * @param bytes their lengths, without the machine's headers
 * @param deliveries the calls of the sink
 * @param packets the packets that the datagrams were cut into
 * @param flitHops the times that a flit crossed a router
 * @param resentFlits the flits that a link corrupted and sent again
 */
public record FabricCounts(
        long datagrams, long bytes, long deliveries, long packets, long flitHops, long resentFlits) {}
