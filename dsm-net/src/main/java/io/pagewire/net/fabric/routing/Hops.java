package io.pagewire.net.fabric.routing;

import java.util.Arrays;

/**
 * A routing's answer, in an object that is used again. A packet asks for any of the adaptive ports, and if none is
 * free, for one of the fixed hops, drawn once. Virtual channels are sets of bits.
 */
public final class Hops {
    private static final int FIELDS = 3;

    private int[] fixed = new int[4 * FIELDS];
    private int count;
    private long adaptivePorts;
    private int adaptiveVcs;

    /** Replaces the contents by the ways on from a router. */
    public void fill(Routing routing, int router, int state, int target) {
        count = 0;
        adaptivePorts = 0;
        routing.route(router, state, target, this);
    }

    void add(int port, int vcs, int state) {
        if (FIELDS * count == fixed.length) fixed = Arrays.copyOf(fixed, 2 * fixed.length);
        fixed[FIELDS * count] = port;
        fixed[FIELDS * count + 1] = vcs;
        fixed[FIELDS * count + 2] = state;
        count++;
    }

    /** Offers ports after which a packet is fresh. */
    void adapt(long ports, int vcs) {
        adaptivePorts = ports;
        adaptiveVcs = vcs;
    }

    /** Marks the fixed hops as taken, by raising their states above {@link Routing#FRESH}. */
    void raiseStates() {
        for (int hop = 0; hop < count; hop++) fixed[FIELDS * hop + 2]++;
    }

    /** Turns the adaptive ports into further fixed hops. */
    public void flatten() {
        for (; adaptivePorts != 0; adaptivePorts &= adaptivePorts - 1) {
            add(Long.numberOfTrailingZeros(adaptivePorts), adaptiveVcs, Routing.FRESH);
        }
    }

    public int count() {
        return count;
    }

    public int port(int hop) {
        return fixed[FIELDS * hop];
    }

    public int vcs(int hop) {
        return fixed[FIELDS * hop + 1];
    }

    public int state(int hop) {
        return fixed[FIELDS * hop + 2];
    }

    public long adaptivePorts() {
        return adaptivePorts;
    }

    public int adaptiveVcs() {
        return adaptiveVcs;
    }
}
