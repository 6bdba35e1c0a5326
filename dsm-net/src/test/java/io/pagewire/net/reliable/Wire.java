package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Peer;
import io.pagewire.net.Transport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** One end of a two-node job with no host: the test carries its datagrams, and time stands still. */
final class Wire implements DatagramPort, Transport.Receiver {
    static final int MAX_BYTES = 9000;
    static final InetSocketAddress ADDRESS = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

    final ReliableTransport transport = new ReliableTransport(this, this);
    final List<Integer> lengths = new ArrayList<>();
    int refusedLength = -1;

    /** Where the last message lay: in this array, if it was delivered in place. */
    byte[] lastArray;

    /** Takes what is sent at once, without a copy, if set. */
    Wire other;

    private final int rank;
    private final int sureBytes;
    private final List<byte[]> sent = new ArrayList<>();

    Wire(int rank) {
        this(rank, MAX_BYTES);
    }

    Wire(int rank, int sureBytes) {
        this.sureBytes = sureBytes;
        this.rank = rank;
        transport.open(Peer.TOKEN, rank, List.of(ADDRESS, ADDRESS), 0);
    }

    /** Sends messages, and returns their datagrams. */
    List<byte[]> datagramsOf(int... messageLengths) {
        sent.clear();
        for (int length : messageLengths) transport.send(1 - rank, new UnsafeBuffer(new byte[length]), 0, length);
        transport.poll(0);
        return List.copyOf(sent);
    }

    /** Returns what the timers send at a later time. */
    List<byte[]> datagramsAt(long nowNs) {
        sent.clear();
        transport.poll(nowNs);
        return List.copyOf(sent);
    }

    /** Takes datagrams, and returns all that goes back, with an acknowledgement. */
    List<byte[]> answersTo(List<byte[]> datagrams) {
        sent.clear();
        datagrams.forEach(this::take);
        transport.ping(1 - rank);
        transport.poll(0);
        return List.copyOf(sent);
    }

    byte[] greeting() {
        transport.greet(ADDRESS, new UnsafeBuffer(new byte[1]), 0, 1);
        return sent.get(sent.size() - 1);
    }

    byte[] datagramOf(int... messageLengths) {
        return datagramsOf(messageLengths).get(0);
    }

    void take(byte[] datagram) {
        transport.onDatagram(ADDRESS, new UnsafeBuffer(datagram), 0, datagram.length, 0);
    }

    @Override
    public InetSocketAddress address() {
        return ADDRESS;
    }

    @Override
    public boolean maySendTo(InetSocketAddress to) {
        return to.equals(ADDRESS);
    }

    @Override
    public int maxDatagramBytes() {
        return MAX_BYTES;
    }

    @Override
    public int sureDatagramBytes() {
        return sureBytes;
    }

    @Override
    public int receiveBufferBytes() {
        return 1 << 20;
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        if (other == null) sent.add(Peer.copy(buffer, offset, length));
        else other.transport.onDatagram(ADDRESS, buffer, offset, length, 0);
    }

    @Override
    public void onMessage(int from, DirectBuffer buffer, int offset, int length) {
        lastArray = buffer.byteArray();
        if (other == null) lengths.add(length);
        if (length == refusedLength) throw new IllegalStateException("refused");
    }

    @Override
    public void onGreeting(InetSocketAddress from, DirectBuffer buffer, int offset, int length) {
        lastArray = buffer.byteArray();
    }
}
