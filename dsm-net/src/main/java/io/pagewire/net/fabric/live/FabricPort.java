package io.pagewire.net.fabric.live;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.DatagramSink;
import io.pagewire.net.GroupPort;
import io.pagewire.net.fabric.live.Frame.Kind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.stream.IntStream;
import org.agrona.DirectBuffer;
import org.agrona.ExpandableRingBuffer;
import org.jspecify.annotations.Nullable;

/** A node's port, and its group, on the fabric. Its addresses only stand for seats: nothing is ever sent to one. */
final class FabricPort implements DatagramPort, GroupPort {
    private static final InetAddress SEATS = seatsHost();

    final Processor processor;

    private final Uplink uplink;
    private final Terms terms;
    private final InetSocketAddress[] addresses;
    private final int receiveBufferBytes;
    private final DatagramSink sink;
    private final ExpandableRingBuffer groupInbox;
    private @Nullable Filter filter;
    private long sentNs;

    /** The sink gets the unicast datagrams, and must read the time itself. */
    FabricPort(Uplink uplink, Terms terms, int nodes, int socketBufferBytes, DatagramSink sink) {
        this.uplink = uplink;
        this.terms = terms;
        this.sink = sink;
        addresses = IntStream.range(0, nodes).mapToObj(FabricPort::addressOf).toArray(InetSocketAddress[]::new);
        receiveBufferBytes = Math.min(socketBufferBytes, terms.windowBytes());
        sentNs = uplink.nowNs();
        processor = new Processor(terms, socketBufferBytes, this::onReceived, sentNs);
        groupInbox = Processor.newQueue(socketBufferBytes);
    }

    static InetSocketAddress addressOf(int seat) {
        return new InetSocketAddress(SEATS, seat);
    }

    private static InetAddress seatsHost() {
        try {
            return InetAddress.getByAddress("fabric", new byte[Integer.BYTES]);
        } catch (UnknownHostException e) {
            throw new AssertionError(e);
        }
    }

    Terms terms() {
        return terms;
    }

    /** Returns when the overhead of the last send ends, on the router's clock. */
    long sentNs() {
        return sentNs;
    }

    /** Takes a frame with a datagram. What the group sent to others costs nothing, as behind a kernel's filter. */
    void onArrival(Frame frame) {
        if (frame.peer() >= addresses.length || (frame.kind() == Kind.MULTICAST && !wants(frame))) return;
        if (!processor.offer(frame)) uplink.onDropped();
    }

    private boolean wants(Frame frame) {
        return filter != null && filter.accepts(frame.bytes(), Frame.HEADER_BYTES, frame.payloadBytes());
    }

    private void onReceived(Kind kind, int fromSeat, DirectBuffer buffer, int offset, int length) {
        if (kind == Kind.UNICAST) {
            sink.onDatagram(addresses[fromSeat], buffer, offset, length, 0);
        } else if (!groupInbox.append(buffer, offset, length)) {
            uplink.onDropped();
        }
    }

    @Override
    public InetSocketAddress address() {
        return addressOf(uplink.seat());
    }

    @Override
    public int maxDatagramBytes() {
        return terms.maxDatagramBytes();
    }

    @Override
    public int receiveBufferBytes() {
        return receiveBufferBytes;
    }

    @Override
    public boolean maySendTo(InetSocketAddress to) {
        return SEATS.equals(to.getAddress()) && to.getPort() < addresses.length;
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        if (to.getPort() >= addresses.length) throw new IllegalArgumentException(to + " is not on the fabric");
        send(Kind.UNICAST, to.getPort(), buffer, offset, length);
    }

    @Override
    public void send(DirectBuffer buffer, int offset, int length) {
        send(Kind.MULTICAST, 0, buffer, offset, length);
    }

    private void send(Kind kind, int toSeat, DirectBuffer buffer, int offset, int length) {
        checkLength(length);
        sentNs = processor.send(length, uplink.nowNs());
        uplink.send(kind, toSeat, sentNs, buffer, offset, length);
    }

    @Override
    public GroupPort openGroup(long token) throws IOException {
        if (!terms.multicasts()) throw new IOException(terms.profile() + " has no multicast");
        return this;
    }

    @Override
    public boolean join(Filter wanted) {
        filter = wanted;
        uplink.joinGroup();
        return true;
    }

    @Override
    public void flush() {
        // Each datagram has left by itself.
    }

    @Override
    public void drain(DatagramSink reader, long nowNs) {
        groupInbox.consume(
                (buffer, offset, length, headOffset) -> {
                    reader.onDatagram(UNNAMED, buffer, offset, length, nowNs);
                    return true;
                },
                Integer.MAX_VALUE);
    }
}
