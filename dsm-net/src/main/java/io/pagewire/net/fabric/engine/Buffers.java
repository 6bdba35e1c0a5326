package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.profile.VcReuse;
import io.pagewire.net.fabric.routing.Lanes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state of every virtual channel, in flat arrays: what its buffer holds, and what its sender knows of that. A
 * virtual channel's number is its channel's, shifted, plus its own within the channel.
 */
final class Buffers {
    /** What the packet at the front of a buffer is doing. */
    static final byte AWAITING_HEAD = 0;

    static final byte ALLOCATING = 1;
    static final byte SENDING = 2;

    final int shift;
    final byte[] stage;
    /** The flits that are in the buffer, and those of its front packet that have left. */
    final int[] flits;

    final int[] flitsGone;
    /** The virtual channel that the front packet has been given. */
    final int[] onward;
    /** Those that are sending, and have both a flit and a credit. */
    final Bits ready;

    final int[] credits;
    /** The virtual channel whose packet holds this one, or the complement of a node. */
    final int[] holder;
    /** For each channel, the virtual channels that can be given to a packet. */
    final int[] free;

    private final @Nullable Packet[] fronts;
    private final @Nullable Packet[] backs;
    private final int depth;
    private final boolean drains;
    private final boolean wholePackets;

    Buffers(Wiring wiring, Hardware hardware) {
        int channels = wiring.channels();
        shift = hardware.vcBits();
        depth = hardware.flitsPerVc();
        drains = hardware.reuse() == VcReuse.DRAINED;
        wholePackets = hardware.switching().buffersWholePackets();
        int count = channels << shift;
        stage = new byte[count];
        flits = new int[count];
        flitsGone = new int[count];
        onward = new int[count];
        ready = new Bits(count);
        credits = new int[count];
        holder = Wiring.none(count);
        free = new int[channels];
        fronts = new Packet[count];
        backs = new Packet[count];
        Arrays.fill(credits, depth);
        Arrays.fill(credits, wiring.firstCopier << shift, count, Integer.MAX_VALUE);
        Arrays.fill(free, Lanes.all(hardware.vcs()));
    }

    /** A virtual channel's number within its channel. */
    int local(int vc) {
        return vc & ((1 << shift) - 1);
    }

    Packet front(int vc) {
        return Objects.requireNonNull(fronts[vc]);
    }

    boolean isEmpty(int vc) {
        return fronts[vc] == null;
    }

    /** Negative if the first one's packet is the older. */
    int compareAges(int vc, int other) {
        return Long.compare(front(vc).message.due, front(other).message.due);
    }

    void append(int vc, Packet packet) {
        Packet back = backs[vc];
        if (back == null) {
            fronts[vc] = packet;
        } else {
            back.next = packet;
        }
        backs[vc] = packet;
    }

    Packet removeFront(int vc) {
        Packet packet = front(vc);
        fronts[vc] = packet.next;
        if (packet.next == null) backs[vc] = null;
        packet.next = null;
        return packet;
    }

    /** The credits that a virtual channel needs before a packet may have it. */
    int roomFor(int packetFlits) {
        return wholePackets ? packetFlits : 0;
    }

    /** Gives a virtual channel to a packet, which joins its queue ahead of its flits. */
    void acquire(int vc, int by, Packet packet) {
        holder[vc] = by;
        free[vc >> shift] &= ~(1 << local(vc));
        append(vc, packet);
    }

    /** Notes that the tail has been sent, and tells whether that frees the virtual channel. */
    boolean release(int vc) {
        holder[vc] = Wiring.NONE;
        if (!drains) free[vc >> shift] |= 1 << local(vc);
        return !drains;
    }

    /** Takes a credit back, and tells whether a head that waits for this virtual channel might now have it. */
    boolean credit(int vc) {
        int room = ++credits[vc];
        if (holder[vc] != Wiring.NONE) return false;
        if (!drains) return wholePackets;
        if (room == depth) free[vc >> shift] |= 1 << local(vc);
        return room == depth;
    }
}
