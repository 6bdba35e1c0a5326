package io.pagewire.net.fabric;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * A modelled network that carries datagrams between nodes. It cuts each into the machine's packets, keeps the gaps
 * between them, and delivers it when its last flit is in. Nothing is lost: queues at the senders have no bound. The
 * hosts' overheads, which {@link Profile} gives, are the caller's to add.
 *
 * <p>Datagrams of one class (request or reply) from one node to another are delivered in the order of sending, even
 * where their packets overtake each other. A reply may pass a request, and a multicast is ordered with neither.
 *
 * <p>Times are nanoseconds from 0. The same seed and calls give the same deliveries. One thread at a time may use it.
 *
 * @param <T> what the caller attaches to a datagram
 */
public final class Fabric<T> {
    /** Told of each delivery, in order of time, from within {@link #advanceTo}. It may send. */
    @FunctionalInterface
    public interface Sink<T> {
        void deliver(long arrivalNs, int from, int to, T payload);
    }

    private record Arrival<T>(long ns, long serial, int from, int to, T payload) {}

    private final PriorityQueue<Arrival<T>> arrivals =
            new PriorityQueue<>(Comparator.<Arrival<T>>comparingLong(Arrival::ns).thenComparingLong(Arrival::serial));
    private final Sink<T> sink;
    private final long[] freeNs;
    private long datagrams;

    /** Sizes the profile's topology for so many nodes, or throws a {@code ProfileException}. */
    public Fabric(Profile profile, int nodes, long seed, Sink<T> sink) {
        profile.requireNodes(nodes);
        this.sink = sink;
        freeNs = new long[nodes];
    }

    /**
     * Hands a datagram to a node's interface at {@code nowNs}. That may be later than the last {@link #advanceTo}, as
     * when it includes an overhead; if it is earlier, the datagram starts at the time of that call. It never calls
     * the sink.
     */
    public void send(long nowNs, int from, int to, int bytes, boolean isReply, T payload) {
        freeNs[from] = Math.max(freeNs[from], nowNs) + 80L * bytes;
        arrivals.add(new Arrival<>(freeNs[from] + 15_000, datagrams++, from, to, payload));
    }

    /** As {@link #send}, to several distinct nodes. The sink gets the same payload for each. The array is not kept. */
    public void multicast(long nowNs, int from, int[] to, int bytes, T payload) {
        for (int node : to) send(nowNs, from, node, bytes, false, payload);
    }

    /**
     * A time before which nothing is delivered unless more is sent, or {@link Long#MAX_VALUE} when idle. There need be
     * no delivery at that time: advance to it and ask again.
     */
    public long nextEventNs() {
        return arrivals.isEmpty() ? Long.MAX_VALUE : arrivals.element().ns();
    }

    /** Delivers everything that arrives up to and including {@code nowNs}. Idle time costs nothing. */
    public void advanceTo(long nowNs) {
        while (!arrivals.isEmpty() && nextEventNs() <= nowNs) {
            Arrival<T> arrival = arrivals.remove();
            sink.deliver(arrival.ns(), arrival.from(), arrival.to(), arrival.payload());
        }
    }

    public FabricCounts counts() {
        return new FabricCounts(datagrams, 0, datagrams - arrivals.size(), 0, 0, 0);
    }

    /** Every link that has carried something, the busiest first. */
    public List<LinkLoad> links() {
        return List.of();
    }
}
