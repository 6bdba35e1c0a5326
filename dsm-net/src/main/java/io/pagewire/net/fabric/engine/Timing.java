package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.profile.Key;
import io.pagewire.net.fabric.profile.Settings;

/**
 * A network's delays, in picoseconds. They apply to a flit's leading edge, so a lone packet's latency does not depend
 * on the size of its flits.
 *
 * @param perByte what a byte takes on a link
 * @param switchShare for how much of a flit's time it shuts all others out of a router; 0 in a full crossbar
 * @param cycle what routing takes, and allocating a virtual channel, and trying again after losing an arbitration
 * @param hop from winning a switch to being in the next router's buffer
 * @param injection from leaving a node to being in its router's buffer
 * @param ejection from winning the last switch to reaching the node
 * @param credit from leaving a buffer until the sender may use that room
 * @param gap the least time from the last byte of a node's datagram to the first of its next: LogGP's g
 * @param gapPerByte the time from one byte of payload to the next, as an interface takes them in: LogGP's G
 */
public record Timing(
        double perByte,
        double switchShare,
        long cycle,
        long hop,
        long injection,
        long ejection,
        long credit,
        long gap,
        double gapPerByte) {
    public static final long PS_PER_NS = 1000;

    static Timing of(Settings settings, boolean isBus) {
        double bandwidth = settings.number(Key.LINK_BANDWIDTH);
        double share = settings.has(Key.ROUTER_BANDWIDTH) ? bandwidth / settings.number(Key.ROUTER_BANDWIDTH) : 0;
        if (share > 1) throw settings.error(Key.ROUTER_BANDWIDTH, "is less than link-bandwidth");
        long router = settings.picoseconds(Key.ROUTER_DELAY);
        long link = settings.picoseconds(Key.LINK_DELAY);
        long nodeLink = settings.has(Key.NODE_LINK_DELAY) ? settings.picoseconds(Key.NODE_LINK_DELAY) : link;
        return new Timing(
                1e12 / bandwidth,
                isBus ? 1 : share,
                settings.picoseconds(Key.ROUTER_CYCLE),
                router + link,
                nodeLink,
                router + nodeLink,
                settings.has(Key.CREDIT_DELAY) ? settings.picoseconds(Key.CREDIT_DELAY) : link,
                settings.picoseconds(Key.GAP),
                settings.number(Key.GAP_PER_BYTE));
    }

    /** How long a packet is held after its first byte is at hand, so that the link does not outrun the others. */
    long lead(int payload) {
        return Math.round(Math.max(0, payload - 1) * Math.max(0, gapPerByte - perByte));
    }

    /** What so many bytes take on a link. */
    public long ofBytes(int bytes) {
        return Math.round(perByte * bytes);
    }
}
