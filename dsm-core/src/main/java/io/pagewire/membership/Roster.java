package io.pagewire.membership;

import java.net.InetSocketAddress;
import java.util.List;

/**
 * What joining yields.
 *
 * @param token the job's random number, which every datagram carries
 * @param rank this node's rank
 * @param members the address of each rank, as this node reaches it
 * @param neighbours how many of them share this node's host
 */
public record Roster(long token, int rank, List<InetSocketAddress> members, Neighbours neighbours) {}
