package io.pagewire.net.fabric.live;

import java.util.function.LongUnaryOperator;

/**
 * How much later than the model said some datagrams reached their nodes' protocol. All four are sums.
 *
 * @param datagrams the datagrams that were delivered
 * @param lateNs the real time by which they were late
 * @param excessPpm each one's lateness in millionths of its modelled time, so that a long wait hides no short one
 * @param drops what a full socket or queue dropped, which the model would have carried
 */
public record Lateness(long datagrams, long lateNs, long excessPpm, long drops) {
    public static final Lateness NONE = new Lateness(0, 0, 0, 0);

    /** The most that the average datagram may take beyond its modelled time. */
    public static final double TOLERANCE = 0.1;

    static final double PPM = 1e6;

    static Lateness ofDrops(long drops) {
        return new Lateness(0, 0, 0, drops);
    }

    public Lateness plus(Lateness more) {
        return new Lateness(
                datagrams + more.datagrams, lateNs + more.lateNs, excessPpm + more.excessPpm, drops + more.drops);
    }

    public Lateness minus(Lateness earlier) {
        return plus(earlier.map(sum -> -sum));
    }

    /** Replaces each sum in turn, as a reduction over nodes does. */
    public Lateness map(LongUnaryOperator each) {
        return new Lateness(
                each.applyAsLong(datagrams),
                each.applyAsLong(lateNs),
                each.applyAsLong(excessPpm),
                each.applyAsLong(drops));
    }

    public double meanMicros() {
        return lateNs / 1e3 / Math.max(1, datagrams);
    }

    /** Returns the share by which the average datagram exceeded its modelled time. */
    public double meanExcess() {
        return excessPpm / PPM / Math.max(1, datagrams);
    }

    public boolean isKept() {
        return drops == 0 && meanExcess() <= TOLERANCE;
    }

    long[] sums() {
        return new long[] {datagrams, lateNs, excessPpm, drops};
    }
}
