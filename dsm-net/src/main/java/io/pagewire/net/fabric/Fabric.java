package io.pagewire.net.fabric;

import static io.pagewire.net.fabric.engine.Timing.PS_PER_NS;

import io.pagewire.net.fabric.engine.Message;
import io.pagewire.net.fabric.engine.Network;
import io.pagewire.net.fabric.profile.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.agrona.collections.Int2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A modelled network that carries datagrams between nodes. It cuts each into the machine's packets, keeps the gaps
 * between them, and delivers it when its last flit is in. Nothing is lost: queues at the senders have no bound. The
 * hosts' overheads, which {@link Profile} gives, are the caller's to add.
 *
 * <p>Datagrams from one node to another, multicasts included, are delivered in the order of sending, even where their
 * packets overtake each other. Only on a profile {@linkplain Profile#withReplies with replies} that has reply channels
 * are replies a class apart, with an order of their own.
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

    /** A datagram's place in a flow, which is the datagrams of one class from one node to another. */
    private static final class Place<T> {
        final int flow;
        final T payload;
        boolean isIn;
        boolean isFirst = true;

        @Nullable
        Place<T> next;

        Place(int flow, T payload) {
            this.flow = flow;
            this.payload = payload;
        }
    }

    private static final class Datagram<T> extends Message {
        final int from;
        /** By receiver. */
        final IntFunction<Place<T>> places;

        Datagram(int from, int to, int bytes, boolean isReply, Place<T> place) {
            super(from, to, bytes, isReply);
            this.from = from;
            places = unused -> place;
        }

        Datagram(int from, int[] to, int bytes, IntFunction<Place<T>> places) {
            super(from, to, bytes);
            this.from = from;
            this.places = places;
        }
    }

    private final Int2ObjectHashMap<Place<T>> lastOfFlows = new Int2ObjectHashMap<>();
    private final Sink<T> sink;
    private final Network network;
    private final int nodes;
    private final boolean hasTrees;
    private final boolean hasReplyChannels;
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
        hasReplyChannels = profile.hardware().classes() > 1;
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
        Objects.checkIndex(to, nodes);
        submit(admit(nowNs, from, bytes), from, to, bytes, isReply && hasReplyChannels, payload);
    }

    /** As {@link #send}, to several distinct nodes. The sink gets the same payload for each. The array is not kept. */
    public void multicast(long nowNs, int from, int[] to, int bytes, T payload) {
        if (to.length == 0) return;
        for (int node : to) Objects.checkIndex(node, nodes);
        long start = admit(nowNs, from, bytes);
        if (hasTrees) {
            Int2ObjectHashMap<Place<T>> places = new Int2ObjectHashMap<>();
            for (int node : to) places.put(node, join(from, node, false, payload));
            network.submit(new Datagram<T>(from, to.clone(), bytes + headerBytes, places::get), start);
        } else {
            for (int node : to) submit(start, from, node, bytes, false, payload);
        }
    }

    private void submit(long start, int from, int to, int bytes, boolean isReply, T payload) {
        network.submit(new Datagram<>(from, to, bytes + headerBytes, isReply, join(from, to, isReply, payload)), start);
    }

    /** Takes the last place in a flow. */
    private Place<T> join(int from, int to, boolean isReply, T payload) {
        Place<T> place = new Place<>(2 * (from * nodes + to) + (isReply ? 1 : 0), payload);
        Place<T> before = lastOfFlows.put(place.flow, place);
        if (before != null) {
            before.next = place;
            place.isFirst = false;
        }
        return place;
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
        Place<T> place = datagram.places.apply(node);
        place.isIn = true;
        while (place != null && place.isFirst && place.isIn) {
            Place<T> next = place.next;
            if (next == null) {
                lastOfFlows.remove(place.flow);
            } else {
                next.isFirst = true;
            }
            deliveries++;
            sink.deliver(nanoseconds(time), datagram.from, node, place.payload);
            place = next;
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
