package io.pagewire.net.fabric.live;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.fabric.Profile;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.function.IntToLongFunction;

/**
 * What the router asks of a job's nodes. Times are real ones, with the slowdown in them.
 *
 * @param profile the machine's label
 * @param stretch how many times slower than real time the protocol's timers run while the job forms or breaks up; in
 *     between they are slowed as much as the network
 * @param windowBytes the receive buffer that a node may claim to have
 */
record Terms(
        String profile,
        int slowdown,
        int stretch,
        int maxDatagramBytes,
        int windowBytes,
        boolean multicasts,
        int processors,
        Overhead send,
        Overhead receive,
        long interruptNs)
        implements Frame.Body {
    /** Timers that are fit for this round trip are stretched for a longer one, or they would flood the model. */
    private static final long USUAL_ROUND_TRIP_NS = 500_000;

    /** All that a job has in flight must drain in this part of its failure timeout, even through one link. */
    private static final int DRAINS_PER_PATIENCE = 10;

    /** The terms must fit a frame. */
    private static final int MAX_LABEL_CHARS = 2000;

    /** A processor's time for one datagram, which grows evenly with its length. */
    record Overhead(long fixedNs, double byteNs) {
        static Overhead of(IntToLongFunction modelledNs, int maxBytes, int slowdown) {
            long fixedNs = modelledNs.applyAsLong(0);
            return new Overhead(
                    fixedNs * slowdown, (double) (modelledNs.applyAsLong(maxBytes) - fixedNs) * slowdown / maxBytes);
        }

        long ns(int bytes) {
            return fixedNs + Math.round(byteNs * bytes);
        }
    }

    /** The windows together fit the router's own receive buffer, so its socket has no cause to drop. */
    static Terms of(Profile profile, String label, int slowdown, Applicant job, DatagramPort routerPort) {
        int maxBytes = Math.min(profile.maxDatagramBytes(), routerPort.maxDatagramBytes() - Frame.HEADER_BYTES);
        Rehearsal rehearsal = new Rehearsal(profile, job.nodes());
        long roundTripNs = rehearsal.roundTripNs(Rehearsal.SMALL_BYTES) * slowdown;
        int stretch = (int) Math.max(1, Math.min(slowdown, roundTripNs / USUAL_ROUND_TRIP_NS));
        double drainNs = (double) job.patienceNs() / DRAINS_PER_PATIENCE;
        double drainedBytes = drainNs / rehearsal.streamingNs(maxBytes) * maxBytes;
        return new Terms(
                label.length() > MAX_LABEL_CHARS ? label.substring(0, MAX_LABEL_CHARS) + "..." : label,
                slowdown,
                stretch,
                maxBytes,
                (int) Math.max(1, Math.min(drainedBytes, routerPort.receiveBufferBytes()) / job.nodes()),
                profile.multicasts(),
                profile.processorsPerNode(),
                Overhead.of(profile::sendOverheadNs, maxBytes, slowdown),
                Overhead.of(profile::receiveOverheadNs, maxBytes, slowdown),
                profile.interruptNs() * slowdown);
    }

    static Terms read(DataInput in) throws IOException {
        Terms terms = new Terms(
                in.readUTF(),
                in.readInt(),
                in.readInt(),
                in.readInt(),
                in.readInt(),
                in.readBoolean(),
                in.readInt(),
                new Overhead(in.readLong(), in.readDouble()),
                new Overhead(in.readLong(), in.readDouble()),
                in.readLong());
        if (terms.slowdown < 1 || terms.stretch < 1 || terms.maxDatagramBytes < 1 || terms.windowBytes < 1) {
            throw new IOException("no router would ask " + terms);
        }
        return terms;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeUTF(profile);
        for (int value : new int[] {slowdown, stretch, maxDatagramBytes, windowBytes}) out.writeInt(value);
        out.writeBoolean(multicasts);
        out.writeInt(processors);
        for (Overhead overhead : new Overhead[] {send, receive}) {
            out.writeLong(overhead.fixedNs);
            out.writeDouble(overhead.byteNs);
        }
        out.writeLong(interruptNs);
    }
}
