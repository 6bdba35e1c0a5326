package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.profile.Switching;
import java.util.SplittableRandom;

/** Puts flits on channels, and counts them. */
final class Links {
    /** When each channel can take its next flit. */
    final long[] freeAt;

    final long[] flits;
    final long[] busy;
    long resentFlits;

    private final Wiring wiring;
    private final Buffers buffers;
    private final Timeline timeline;
    private final Timing timing;
    private final SplittableRandom random;
    private final long flitTime;
    private final boolean storesFirst;
    private final boolean isCircuit;
    /** The logarithm of the chance that a picosecond's worth of bits is unharmed. */
    private final double logSurvival;

    Links(Hardware hardware, Wiring wiring, Buffers buffers, Timeline timeline, SplittableRandom random) {
        this.wiring = wiring;
        this.buffers = buffers;
        this.timeline = timeline;
        this.random = random;
        timing = hardware.timing();
        flitTime = hardware.flitTime();
        storesFirst = hardware.switching() == Switching.STORE_AND_FORWARD;
        isCircuit = hardware.switching() == Switching.CIRCUIT;
        logSurvival = StrictMath.log1p(-hardware.bitErrorRate()) * Byte.SIZE / timing.perByte();
        freeAt = new long[wiring.channels()];
        flits = new long[freeAt.length];
        busy = new long[freeAt.length];
    }

    /** What one of a packet's flits takes on a link. */
    long timeOf(Packet packet, int flit) {
        return flit == packet.flits - 1 ? packet.tailTime : flit == 0 ? packet.headTime : flitTime;
    }

    /**
     * Sends a flit into a virtual channel. Returns false if it was corrupted: the link is then useless until the
     * receiver's complaint is back, as with go-back-N, and the flit stays where it is.
     */
    boolean send(int vc, Packet packet, int flit, long time) {
        int channel = vc >> buffers.shift;
        long now = timeline.now;
        boolean fromNode = wiring.from[channel] < 0;
        long delay = fromNode ? timing.injection() : channel < wiring.firstEjection ? timing.hop() : timing.ejection();
        busy[channel] += time;
        freeAt[channel] = now + time;
        if (logSurvival != 0 && random.nextDouble() >= StrictMath.exp(logSurvival * time)) {
            freeAt[channel] += delay + timing.credit();
            resentFlits++;
            return false;
        }
        flits[channel]++;
        buffers.credits[vc]--;
        if (channel < wiring.firstEjection) {
            // A router that stores a packet needs each flit's trailing edge; any other goes by the leading one.
            (fromNode ? timeline.injections : timeline.arrivals).add(now + delay + (storesFirst ? time : 0), vc);
        } else {
            leaveNetwork(vc, packet, flit, now + delay + time);
        }
        return true;
    }

    /** A node, or a copier, takes each flit as it comes. */
    private void leaveNetwork(int vc, Packet packet, int flit, long inAt) {
        timeline.nodeCredits.add(inAt + timing.credit(), vc);
        if (flit == packet.flits - 1) {
            timeline.deliveries.add(inAt, vc);
        } else if (flit == 0 && isCircuit) {
            packet.circuitUpAt = inAt + timing.injection() + packet.hops * timing.hop() + timing.ejection();
            timeline.nodes.alarms.add(packet.circuitUpAt, packet.message.sender);
        }
    }
}
