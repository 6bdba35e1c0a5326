package io.pagewire.net.fabric;

import static io.pagewire.net.fabric.engine.Timing.PS_PER_NS;

import io.pagewire.net.fabric.engine.Message;
import io.pagewire.net.fabric.engine.Network;
import io.pagewire.net.fabric.profile.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A modelled network that carries datagrams between nodes. It cuts each into the machine's packets, keeps the gaps
 * between them, and delivers it when its last flit is in. Nothing is lost: queues at the senders have no bound. The
 * hosts' overheads, which {@link Profile} gives, are the caller's to add.
 *
 * <p>Datagrams of one class (request or reply) from one node to another are delivered in the order of sending, even
 * where their packets overtake each other. A reply may pass a request, and a multicast is ordered with neither.
 *
 * <p>Times are nanoseconds from 0, up to 100 days. The same seed and calls give the same deliveries. One thread at a
 * time may use it.
 *
 * @param <T> what the caller attaches to a datagram
 */
public final class Fabric<T> {
    /** Told of each delivery, in order of time, from within {@link #advanceTo}. It may send. */
    @FunctionalInterface
    public interface Sink<T> {
        void deliver(long arrivalNs, int from, int to, T payload);
    }

    private static final long END_NS = 100L * 24 * 3600 * 1_000_000_000;
    private static final int NO_FLOW = -1;

    /** A flow is the datagrams of one class from one node to another. */
    private static final class Datagram<T> extends Message {
        final int from;
        final int flow;
        final T payload;
        boolean isIn;
        boolean isFirstOfFlow = true;

        @Nullable
        Datagram<T> nextOfFlow;

        Datagram(int from, int to, int bytes, boolean isReply, int flow, T payload) {
            super(from, to, bytes, isReply);
            this.from = from;
            this.flow = flow;
            this.payload = payload;
        }

        Datagram(int from, int[] to, int bytes, T payload) {
            super(from, to, bytes);
            this.from = from;
            this.flow = NO_FLOW;
            this.payload = payload;
        }
    }

    private final Int2ObjectHashMap<Datagram<T>> lastOfFlows = new Int2ObjectHashMap<>();
    private final Sink<T> sink;
    private final Network network;
    private final int nodes;
    private final boolean hasTrees;
    private final int headerBytes;
    private final long interfaceDelay;
    private long datagrams;
    private long bytesSent;
    private long deliveries;

    /** Sizes the profile's topology for so many nodes, or throws a {@code ProfileException}. */
    public Fabric(Profile profile, int nodes, long seed, Sink<T> sink) {
        this.sink = sink;
        this.nodes = nodes;
        hasTrees = profile.multicasts();
        headerBytes = profile.settings().whole(Key.DATAGRAM_HEADER_BYTES);
        interfaceDelay = profile.settings().picoseconds(Key.INTERFACE_DELAY);
        network = new Network(profile.checkedDesign(nodes), seed, this::onArrival);
    }

    /**
     * Hands a datagram to a node's interface at {@code nowNs}. That may be later than the last {@link #advanceTo}, as
     * when it includes an overhead; if it is earlier, the datagram starts at the time of that call. It never calls
     * the sink.
     */
    public void send(long nowNs, int from, int to, int bytes, boolean isReply, T payload) {
        int flow = 2 * (from * nodes + Objects.checkIndex(to, nodes)) + (isReply ? 1 : 0);
        long start = admit(nowNs, from, bytes);
        Datagram<T> datagram = new Datagram<>(from, to, bytes + headerBytes, isReply, flow, payload);
        Datagram<T> before = lastOfFlows.put(flow, datagram);
        if (before != null) {
            before.nextOfFlow = datagram;
            datagram.isFirstOfFlow = false;
        }
        network.submit(datagram, start);
    }

    /** As {@link #send}, to several distinct nodes. The sink gets the same payload for each. The array is not kept. */
    public void multicast(long nowNs, int from, int[] to, int bytes, T payload) {
        if (to.length == 0) return;
        for (int node : to) Objects.checkIndex(node, nodes);
        long start = admit(nowNs, from, bytes);
        if (hasTrees) {
            network.submit(new Datagram<>(from, to.clone(), bytes + headerBytes, payload), start);
            return;
        }
        for (int node : to) {
            network.submit(new Datagram<>(from, node, bytes + headerBytes, false, NO_FLOW, payload), start);
        }
    }

    /** Checks and counts a datagram, and returns when it may enter the network. */
    private long admit(long nowNs, int from, int bytes) {
        Objects.checkIndex(from, nodes);
        Objects.checkIndex(bytes, Integer.MAX_VALUE - headerBytes);
        if (nowNs >= END_NS) throw new IllegalArgumentException("the fabric's time ends after 100 days: " + nowNs);
        datagrams++;
        bytesSent += bytes;
        return Math.max(Math.max(0, nowNs) * PS_PER_NS, network.now()) + interfaceDelay;
    }

    private void onArrival(Message message, int node, long time) {
        @SuppressWarnings("unchecked") // The network returns only what this class gave it.
        Datagram<T> datagram = (Datagram<T>) message;
        datagram.isIn = true;
        while (datagram != null && datagram.isFirstOfFlow && datagram.isIn) {
            Datagram<T> next = datagram.nextOfFlow;
            if (next != null) {
                next.isFirstOfFlow = true;
            } else if (datagram.flow != NO_FLOW) {
                lastOfFlows.remove(datagram.flow);
            }
            deliveries++;
            sink.deliver(nanoseconds(time), datagram.from, node, datagram.payload);
            datagram = next;
        }
    }

    /**
     * A time before which nothing is delivered unless more is sent, or {@link Long#MAX_VALUE} when idle. There need be
     * no delivery at that time: advance to it and ask again.
     */
    public long nextEventNs() {
        long next = network.nextEvent();
        return next == Long.MAX_VALUE ? next : nanoseconds(next);
    }

    /** Delivers everything that arrives up to and including {@code nowNs}. Idle time costs nothing. */
    public void advanceTo(long nowNs) {
        network.runUntil(nowNs >= END_NS ? Long.MAX_VALUE : Math.max(-1, nowNs) * PS_PER_NS);
    }

    public FabricCounts counts() {
        return new FabricCounts(
                datagrams, bytesSent, deliveries, network.packets(), network.flitHops(), network.resentFlits());
    }

    /** Every link that has carried something, the busiest first. */
    public List<LinkLoad> links() {
        List<LinkLoad> links = new ArrayList<>();
        network.visitLinks((from, to, flits, busy) -> links.add(new LinkLoad(from, to, flits, nanoseconds(busy))));
        links.sort(Comparator.comparingLong(LinkLoad::busyNs).reversed());
        return links;
    }

    private static long nanoseconds(long picoseconds) {
        return (picoseconds + PS_PER_NS - 1) / PS_PER_NS;
    }
}
