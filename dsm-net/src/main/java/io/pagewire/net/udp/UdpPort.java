package io.pagewire.net.udp;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.GroupPort;
import io.pagewire.net.drive.Driver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.HashSet;
import java.util.Set;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A bound socket with its buffers. Where the kernel can, one system call carries a run of small datagrams. */
final class UdpPort implements DatagramPort {
    /** Holds any datagram, whatever this node sends, and any run that the kernel joins. */
    static final int BUFFER_BYTES = 1 << 16;

    static final int MAX_SEGMENTS = 64;

    private static final int MAX_ALLOWED_KEPT = 8192;

    private final UdpSocket socket;
    private final InetSocketAddress address;
    private final int maxDatagramBytes;
    private final int receiveBufferBytes;
    private final int maxRunBytes;
    private final UdpOptions options;
    private final Inbox inbox;
    private final Set<InetAddress> allowed = new HashSet<>();
    private final ByteBuffer run = ByteBuffer.allocateDirect(BUFFER_BYTES);
    private final UnsafeBuffer runView = new UnsafeBuffer(run);
    private InetSocketAddress runAddress;
    private int runBytes;
    private @Nullable ByteBuffer lent;
    private @Nullable UdpGroup group;
    private boolean namesSenders = true;
    private boolean isSegmenting;
    private long failedSends;
    private boolean hasWarned;
    private boolean isClosed;

    UdpPort(UdpSocket socket, InetSocketAddress requested, UdpOptions options) throws IOException {
        this.socket = socket;
        this.options = options;
        address = socket.bind(requested, options.receiveBufferBytes());
        runAddress = address;
        receiveBufferBytes = socket.receiveBufferBytes();
        maxDatagramBytes = options.maxDatagramBytes();
        maxRunBytes = Math.min(MAX_SEGMENTS, MAX_DATAGRAM_BYTES / maxDatagramBytes) * maxDatagramBytes;
        isSegmenting = hasSmallDatagrams() && socket.segment(maxDatagramBytes);
        inbox = new Inbox(socket, hasSmallDatagrams());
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
    public GroupPort openGroup(long token) throws IOException {
        if (group != null || isClosed) throw new IOException("the port already has a group, or is closed");
        group = new UdpGroup(this, socket, token, options.receiveBufferBytes());
        return group;
    }

    @Override
    public boolean maySendTo(InetSocketAddress to) {
        return options.allows(to);
    }

    @Override
    public void nameSenders(boolean isNeeded) {
        namesSenders = isNeeded;
    }

    @Override
    public void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        // Asking an address whether it is on loopback copies it, so each is asked once.
        if (!allowed.contains(to.getAddress())) {
            if (!options.allows(to)) throw new IllegalArgumentException(refusal(to));
            if (allowed.size() == MAX_ALLOWED_KEPT) allowed.clear();
            allowed.add(to.getAddress());
        }
        sendAnywhere(to, buffer, offset, length);
    }

    @SuppressWarnings("ReferenceEquality") // Buffers are equal by content.
    void sendAnywhere(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        checkLength(length);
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
        failedSends++;
        if (group != null && to.getAddress().isMulticastAddress()) {
            group.onFailedSend(cause);
            return;
        }
        if (hasWarned) return;
        hasWarned = true;
        LoggerFactory.getLogger(UdpPort.class)
                .warn("{} cannot send to {}; this and later failures count as loss: {}", address, to, cause.toString());
    }

    /** Makes one read, hands its datagrams to the driver, and returns their bytes, or -1 if nothing has come. */
    int receive(Driver driver, long nowNs) throws IOException {
        return inbox.receive(driver, namesSenders, nowNs);
    }

    /** Returns whether several datagrams fit one system call. */
    boolean hasSmallDatagrams() {
        return maxRunBytes > maxDatagramBytes;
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
        try (socket) {
            if (group != null) group.close();
        }
    }
}
