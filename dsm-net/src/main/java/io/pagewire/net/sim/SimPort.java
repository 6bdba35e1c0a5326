package io.pagewire.net.sim;

import io.pagewire.net.DatagramPort;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import org.agrona.DirectBuffer;

/** A simulated socket, whose receive buffer overflows as a real one does. */
final class SimPort implements DatagramPort {
    final int number;

    private final InetSocketAddress address;
    private final Faults sizes;
    private final Network network;
    private final Runnable onArrival;
    private final ArrayDeque<Arrival> inbox = new ArrayDeque<>();
    private int chargedBytes;
    private boolean isClosed;

    /** A datagram that waits to be read. */
    static final class Arrival {
        final InetSocketAddress from;
        final byte[] bytes;

        Arrival(InetSocketAddress from, byte[] bytes) {
            this.from = from;
            this.bytes = bytes;
        }
    }

    SimPort(int number, InetSocketAddress address, Faults sizes, Network network, Runnable onArrival) {
        this.number = number;
        this.address = address;
        this.sizes = sizes;
        this.network = network;
        this.onArrival = onArrival;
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
    public int receiveBufferBytes() {
        return sizes.receiveBufferBytes();
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        checkLength(length);
        if (isClosed) return;
        byte[] datagram = new byte[length];
        buffer.getBytes(offset, datagram);
        network.send(number, to, datagram);
    }

    void onArrival(InetSocketAddress from, byte[] datagram) {
        int chargeBytes = DatagramPort.chargeBytes(datagram.length);
        if (isClosed || (hasArrivals() && chargeBytes > receiveBufferBytes() - chargedBytes)) return;
        chargedBytes += chargeBytes;
        inbox.addLast(new Arrival(from, datagram));
        onArrival.run();
    }

    boolean hasArrivals() {
        return !inbox.isEmpty();
    }

    Arrival read() {
        Arrival arrival = inbox.removeFirst();
        chargedBytes -= DatagramPort.chargeBytes(arrival.bytes.length);
        return arrival;
    }

    void close() {
        isClosed = true;
        inbox.clear();
    }
}
