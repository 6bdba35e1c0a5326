package io.pagewire.net.sim;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.DatagramSink;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.agrona.concurrent.UnsafeBuffer;

/** The datagrams that wait for a simulated socket. It overflows as a real one does. */
final class ReceiveBuffer {
    private static final byte SCRUBBED = (byte) 0xA5;

    private final int capacityBytes;
    private final ArrayDeque<Arrival> arrivals = new ArrayDeque<>();
    private final UnsafeBuffer received = new UnsafeBuffer();
    private byte[] receivedBytes = {};
    private int chargedBytes;

    private static final class Arrival {
        final InetSocketAddress from;
        final byte[] bytes;

        Arrival(InetSocketAddress from, byte[] bytes) {
            this.from = from;
            this.bytes = bytes;
        }
    }

    ReceiveBuffer(int capacityBytes) {
        this.capacityBytes = capacityBytes;
    }

    /** Returns whether the datagram had room. */
    boolean offer(InetSocketAddress from, byte[] datagram) {
        int chargeBytes = DatagramPort.chargeBytes(datagram.length);
        if (!isEmpty() && chargeBytes > capacityBytes - chargedBytes) return false;
        chargedBytes += chargeBytes;
        arrivals.addLast(new Arrival(from, datagram));
        return true;
    }

    boolean isEmpty() {
        return arrivals.isEmpty();
    }

    /** Hands over the first datagram, and returns its length. */
    int read(DatagramSink sink, long nowNs) {
        Arrival arrival = arrivals.removeFirst();
        int length = arrival.bytes.length;
        chargedBytes -= DatagramPort.chargeBytes(length);
        if (receivedBytes.length < length) {
            receivedBytes = new byte[2 * length];
            received.wrap(receivedBytes);
        }
        received.putBytes(0, arrival.bytes);
        sink.onDatagram(arrival.from, received, 0, length, nowNs);
        // Whoever keeps the buffer beyond the call should find out here, not on a real socket.
        Arrays.fill(receivedBytes, 0, length, SCRUBBED);
        return length;
    }

    void clear() {
        arrivals.clear();
        chargedBytes = 0;
    }
}
