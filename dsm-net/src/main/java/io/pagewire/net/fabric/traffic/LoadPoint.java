package io.pagewire.net.fabric.traffic;

/**
 * What one offered load gave. A load is a share of the bandwidth of the nodes' links: flits a node a cycle.
 *
 * @param meanLatencyNs from a packet's creation to the arrival of its last flit, with its wait at the source. With
 *     replies, from a request's creation to the arrival of its reply.
 * @param drained whether all measured packets arrived. If not, the others count with their age at the end, and the
 *     latency is a lower bound.
 * @param backloggedNodes those that fell well behind with their packets, as a few do if only some flows are overloaded
 * @param flitHops the work that the run took
 */
public record LoadPoint(
        double offered, double accepted, double meanLatencyNs, boolean drained, int backloggedNodes, long flitHops) {}
