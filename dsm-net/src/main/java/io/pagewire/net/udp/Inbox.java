package io.pagewire.net.udp;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.pagewire.net.DatagramSink;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Reads one socket, and parts the datagrams that the kernel joined. */
final class Inbox {
    private final UdpSocket socket;
    private final boolean isJoining;
    private final ByteBuffer inbound = ByteBuffer.allocateDirect(UdpPort.BUFFER_BYTES);
    private final UnsafeBuffer inboundView = new UnsafeBuffer(inbound);

    Inbox(UdpSocket socket, boolean expectsRuns) {
        this.socket = socket;
        isJoining = expectsRuns && socket.joinReceived();
    }

    /** Makes one read, hands over its datagrams, and returns their bytes, or -1 if nothing has come. */
    int receive(DatagramSink sink, boolean namesSender, long nowNs) throws IOException {
        InetSocketAddress from = namesSender ? socket.receive(inbound) : socket.receiveUnnamed(inbound);
        if (from == null) return -1;
        int length = inbound.position();
        int stride = length;
        if (isJoining && length >= Short.BYTES) {
            int firstBytes = Short.toUnsignedInt(inboundView.getShort(0, LITTLE_ENDIAN));
            if (firstBytes > 0 && (long) firstBytes * 2 * UdpPort.MAX_SEGMENTS >= length) stride = firstBytes;
        }
        int offset = 0;
        do {
            sink.onDatagram(from, inboundView, offset, Math.min(stride, length - offset), nowNs);
            offset += stride;
        } while (offset < length);
        return length;
    }
}
