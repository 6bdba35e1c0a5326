package io.pagewire.net.fabric.engine;

import io.pagewire.net.fabric.profile.Switching;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The sending side of the nodes' interfaces. Each class of message has a queue without bound, from which one whole
 * packet leaves after another. The classes take turns flit by flit.
 */
final class Sources {
    long packets;

    private final Wiring wiring;
    private final Buffers buffers;
    private final Timeline timeline;
    private final Links links;
    private final Navigator navigator;
    private final Consumer<Message> onStart;
    private final Timing timing;
    private final Framing framing;
    private final long flitTime;
    private final boolean isCircuit;
    private final Interface[] interfaces;

    /** The messages of one class at one node, and the packet that is leaving. */
    private static final class Outbox {
        @Nullable
        Message first;

        @Nullable
        Message last;

        @Nullable
        Packet packet;

        int vc;
        int flitsGone;
        int vcTurn;
    }

    private static final class Interface {
        final Outbox[] outboxes;
        int turn;
        long nextMessageAt;
        long nextPacketAt;
        boolean needsCredit;

        Interface(int classes) {
            outboxes = new Outbox[classes];
            for (int i = 0; i < classes; i++) outboxes[i] = new Outbox();
        }
    }

    Sources(
            Hardware hardware,
            Wiring wiring,
            Buffers buffers,
            Timeline timeline,
            Links links,
            Navigator navigator,
            Consumer<Message> onStart) {
        this.wiring = wiring;
        this.buffers = buffers;
        this.timeline = timeline;
        this.links = links;
        this.navigator = navigator;
        this.onStart = onStart;
        timing = hardware.timing();
        framing = hardware.framing();
        flitTime = hardware.flitTime();
        isCircuit = hardware.switching() == Switching.CIRCUIT;
        interfaces = new Interface[wiring.injection.length];
        for (int node = 0; node < interfaces.length; node++) interfaces[node] = new Interface(hardware.classes());
    }

    void add(Message message) {
        Outbox[] outboxes = interfaces[message.sender].outboxes;
        Outbox outbox = outboxes[message.isReply ? outboxes.length - 1 : 0];
        if (outbox.last == null) {
            outbox.first = message;
        } else {
            outbox.last.next = message;
        }
        outbox.last = message;
        timeline.nodes.add(message.sender);
    }

    void onCredit(int vc, int node) {
        buffers.credit(vc);
        if (interfaces[node].needsCredit) timeline.nodes.add(node);
    }

    /** Sends one flit, if the node can. */
    void serve(int node) {
        Interface from = interfaces[node];
        int channel = wiring.injection[node];
        from.needsCredit = false;
        for (int tries = 0; tries < from.outboxes.length && links.freeAt[channel] <= timeline.now; tries++) {
            Outbox outbox = from.outboxes[from.turn];
            from.turn = from.turn + 1 == from.outboxes.length ? 0 : from.turn + 1;
            if (outbox.packet == null) startPacket(node, from, outbox);
            if (outbox.packet != null) sendFlit(from, outbox, outbox.packet);
        }
        if (links.freeAt[channel] <= timeline.now) return;
        for (Outbox outbox : from.outboxes) {
            if (outbox.packet != null || outbox.first != null) timeline.wakeNode(node, links.freeAt[channel]);
        }
    }

    private void startPacket(int node, Interface from, Outbox outbox) {
        Message message = outbox.first;
        if (message == null) return;
        long now = timeline.now;
        int left = message.bytes - message.packetsCut * framing.packetBytes();
        int payload = Math.min(left, framing.packetBytes());
        long lead = timing.lead(payload);
        long firstByteAt = Math.max(from.nextPacketAt, message.due);
        if (message.packetsCut == 0) firstByteAt = Math.max(firstByteAt, from.nextMessageAt);
        if (firstByteAt + lead > now) {
            timeline.wakeNode(node, firstByteAt + lead);
            return;
        }
        int flits = framing.flits(payload);
        int vc = freeVc(wiring.injection[node], navigator.vcsOf(message), outbox.vcTurn, flits);
        if (vc == Wiring.NONE) {
            from.needsCredit = true;
            return;
        }
        Packet packet = packetOf(message, payload, flits);
        navigator.plan(packet);
        buffers.acquire(vc, ~node, packet);
        outbox.packet = packet;
        outbox.vc = vc;
        outbox.vcTurn = vc + 1;
        outbox.flitsGone = 0;
        packets++;
        from.nextPacketAt = now - lead + Math.round(payload * timing.gapPerByte());
        if (payload == left) {
            from.nextMessageAt = now - lead + Math.round(Math.max(0, payload - 1) * timing.gapPerByte()) + timing.gap();
            outbox.first = message.next;
            message.next = null;
            if (outbox.first == null) outbox.last = null;
        }
        if (message.packetsCut++ == 0) onStart.accept(message);
    }

    /** A circuit's probe is one more flit, as long as a header. */
    private Packet packetOf(Message message, int payload, int flits) {
        long tailTime = timing.ofBytes(framing.wireBytes(payload) - (flits - 1) * framing.flitBytes());
        return isCircuit
                ? new Packet(message, flits + 1, timing.ofBytes(Math.max(1, framing.headerBytes())), tailTime)
                : new Packet(message, flits, flitTime, tailTime);
    }

    /** The next virtual channel in rotation that is free and has a credit. */
    private int freeVc(int channel, int allowed, int turn, int flits) {
        int room = Math.max(1, buffers.roomFor(flits));
        int best = Wiring.NONE;
        for (int free = buffers.free[channel] & allowed; free != 0; free &= free - 1) {
            int vc = (channel << buffers.shift) + Integer.numberOfTrailingZeros(free);
            if (buffers.credits[vc] < room) continue;
            if (vc >= turn) return vc;
            if (best == Wiring.NONE) best = vc;
        }
        return best;
    }

    private void sendFlit(Interface from, Outbox outbox, Packet packet) {
        int flit = outbox.flitsGone;
        if (isCircuit && flit == 1 && timeline.now < packet.circuitUpAt) return;
        if (buffers.credits[outbox.vc] == 0) {
            from.needsCredit = true;
        } else if (links.send(outbox.vc, packet, flit, links.timeOf(packet, flit))
                && ++outbox.flitsGone == packet.flits) {
            buffers.release(outbox.vc);
            outbox.packet = null;
        }
    }
}
