package io.pagewire.net.sim;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.GroupPort;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;

/** A simulated socket. */
final class SimPort implements DatagramPort {
    /** The host, which takes time for what passes its socket. */
    interface Owner {
        void onArrival();

        void onRead(int length);

        /** Returns when the datagram leaves the host. */
        long onSend(int length);
    }

    final int number;
    final Owner owner;
    final ReceiveBuffer inbox;
    final SimGroup group;

    private final InetSocketAddress address;
    private final Faults sizes;
    private final Network network;
    private final int sureDatagramBytes;
    private boolean isClosed;

    SimPort(int number, InetSocketAddress address, Faults sizes, Network network, Owner owner) {
        this.number = number;
        this.address = address;
        this.sizes = sizes;
        this.network = network;
        this.owner = owner;
        sureDatagramBytes = Math.min(sizes.maxDatagramBytes(), network.sureDatagramBytes());
        inbox = new ReceiveBuffer(sizes.receiveBufferBytes());
        group = new SimGroup(this, network, new ReceiveBuffer(sizes.receiveBufferBytes()));
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public int maxDatagramBytes() {
        return sizes.maxDatagramBytes();
    }

    @Override
    public int sureDatagramBytes() {
        return sureDatagramBytes;
    }

    @Override
    public int receiveBufferBytes() {
        return sizes.receiveBufferBytes();
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        byte[] datagram = copy(buffer, offset, length);
        if (!isClosed) network.send(this, to, datagram);
    }

    /** All jobs of a simulation have the same group, which is the worst that can happen to real ones. */
    @Override
    public GroupPort openGroup(long token) {
        return group;
    }

    byte[] copy(DirectBuffer buffer, int offset, int length) {
        checkLength(length);
        byte[] datagram = new byte[length];
        buffer.getBytes(offset, datagram);
        return datagram;
    }

    void onArrival(InetSocketAddress from, byte[] datagram) {
        if (!isClosed && inbox.offer(from, datagram)) owner.onArrival();
    }

    boolean isClosed() {
        return isClosed;
    }

    void close() {
        isClosed = true;
        inbox.clear();
    }
}
