package io.pagewire.net.udp;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.drive.Driver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.UnsupportedAddressTypeException;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A bound socket with its buffers. Where the kernel can, one system call carries a run of small datagrams. */
final class UdpPort implements DatagramPort {
    /** Holds any datagram, whatever this node sends, and any run that the kernel joins. */
    static final int BUFFER_BYTES = 1 << 16;

    private static final int MAX_SEGMENTS = 64;

    private final UdpSocket socket;
    private final InetSocketAddress address;
    private final int maxDatagramBytes;
    private final int receiveBufferBytes;
    private final int maxRunBytes;
    private final boolean isJoining;
    private final ByteBuffer inbound = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private final UnsafeBuffer inboundView = new UnsafeBuffer(inbound);
    private final ByteBuffer run = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private final UnsafeBuffer runView = new UnsafeBuffer(run);
    private InetSocketAddress runAddress;
    private int runBytes;
    private @Nullable ByteBuffer lent;
    private boolean isSegmenting;
    private long failedSends;
    private boolean isClosed;

    UdpPort(UdpSocket socket, InetSocketAddress requested, UdpOptions options) throws IOException {
        this.socket = socket;
        address = socket.bind(requested, options.receiveBufferBytes());
        runAddress = address;
        receiveBufferBytes = socket.receiveBufferBytes();
        maxDatagramBytes = options.maxDatagramBytes();
        maxRunBytes = Math.min(MAX_SEGMENTS, MAX_DATAGRAM_BYTES / maxDatagramBytes) * maxDatagramBytes;
        boolean isSmall = maxRunBytes > maxDatagramBytes;
        isSegmenting = isSmall && socket.segment(maxDatagramBytes);
        isJoining = isSmall && socket.joinReceived();
    }

    static boolean isLoopback(InetSocketAddress address) {
        return !address.isUnresolved() && address.getAddress().isLoopbackAddress();
    }

    static String refusal(InetSocketAddress address) {
        return address + " is not a loopback address: datagrams are not encrypted, so they stay on this machine";
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public int maxDatagramBytes() {
        return maxDatagramBytes;
    }

    @Override
    public int receiveBufferBytes() {
        return receiveBufferBytes;
    }

    @Override
    public ByteBuffer newSendBuffer(int capacity) {
        lent = ByteBuffer.allocateDirect(capacity);
        return lent;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Buffers are equal by content.
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        checkLength(length);
        if (!isLoopback(to)) throw new IllegalArgumentException(refusal(to));
        if (isClosed) return;
        if (runBytes > 0 && !to.equals(runAddress)) flush();
        boolean mayRunOn = isSegmenting && length == maxDatagramBytes;
        if (runBytes == 0 && !mayRunOn && lent != null && buffer.byteBuffer() == lent) {
            transmit(lent, buffer.wrapAdjustment() + offset, length, to);
            return;
        }
        runView.putBytes(runBytes, buffer, offset, length);
        runBytes += length;
        runAddress = to;
        if (!mayRunOn || runBytes == maxRunBytes) flush();
    }

    /** Sends the run that was waiting for more datagrams. Every owner must do so before it leaves. */
    void flush() {
        if (runBytes == 0) return;
        int length = runBytes;
        runBytes = 0;
        transmit(run, 0, length, runAddress);
    }

    private void transmit(ByteBuffer buffer, int offset, int length, InetSocketAddress to) {
        try {
            socket.send(buffer, offset, length, to);
        } catch (IOException | UnsupportedAddressTypeException e) {
            if (isSegmenting) transmitUnsegmented(buffer, offset, length, to);
            else onFailedSend(to, e);
        }
    }

    /** Whether a route can segment shows only when it is tried. */
    private void transmitUnsegmented(ByteBuffer buffer, int offset, int length, InetSocketAddress to) {
        isSegmenting = false;
        socket.segment(0);
        long failedBefore = failedSends;
        for (int done = 0; done < length; done += maxDatagramBytes) {
            transmit(buffer, offset + done, Math.min(maxDatagramBytes, length - done), to);
        }
        // If these fail too, segmentation was not to blame.
        if (failedSends > failedBefore) isSegmenting = socket.segment(maxDatagramBytes);
    }

    /** One bad address must not end the job, but a job that times out should have said why. */
    private void onFailedSend(InetSocketAddress to, Exception cause) {
        if (failedSends++ > 0) return;
        LoggerFactory.getLogger(UdpPort.class)
                .warn("{} cannot send to {}; this and later failures count as loss: {}", address, to, cause.toString());
    }

    /** Makes one read, hands its datagrams to the driver, and returns their bytes, or -1 if nothing has come. */
    int receive(Driver driver, long nowNs) throws IOException {
        InetSocketAddress from = socket.receive(inbound);
        if (from == null) return -1;
        int length = inbound.position();
        int stride = length;
        if (isJoining && length >= Short.BYTES) {
            int firstBytes = Short.toUnsignedInt(inboundView.getShort(0, LITTLE_ENDIAN));
            if (firstBytes > 0 && (long) firstBytes * 2 * MAX_SEGMENTS >= length) stride = firstBytes;
        }
        int offset = 0;
        do {
            driver.onDatagram(from, inboundView, offset, Math.min(stride, length - offset), nowNs);
            offset += stride;
        } while (offset < length);
        return length;
    }

    boolean isSegmenting() {
        return isSegmenting;
    }

    long failedSends() {
        return failedSends;
    }

    void close() throws IOException {
        flush();
        isClosed = true;
        socket.close();
    }
}
