package io.pagewire.net.udp;

import io.pagewire.net.DatagramPort;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.UnsupportedAddressTypeException;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Writes to one socket. Datagrams of one length to one address, and a shorter one after them, form a run, which takes
 * one system call where the kernel can cut it up again.
 */
final class Outbox {
    /** Hears of a datagram that the system refused. */
    interface Failures {
        void onFailedSend(InetSocketAddress to, int length, Exception cause);
    }

    /** Anything shorter is not part of a bulk, and should not wait for more. */
    private static final int MIN_SEGMENT_BYTES = 400;

    private static final int FIRST_PAUSE_DATAGRAMS = 256;
    private static final int MAX_PAUSE_DATAGRAMS = 1 << 20;

    private final UdpSocket socket;
    private final Failures failures;
    private final boolean canSegment;
    private final ByteBuffer run = ByteBuffer.allocateDirect(UdpPort.BUFFER_BYTES);
    private final UnsafeBuffer runView = new UnsafeBuffer(run);
    private InetSocketAddress runAddress = DatagramPort.UNNAMED;
    private int runBytes;
    private int segmentBytes;

    /** Where the socket now cuts whatever it is given, or 0. Netty has no public way to say it with each send. */
    private int cutBytes;

    private int pauseDatagrams = FIRST_PAUSE_DATAGRAMS;
    private int pausedForDatagrams;

    Outbox(UdpSocket socket, boolean expectsRuns, Failures failures) {
        this.socket = socket;
        this.failures = failures;
        canSegment = expectsRuns && socket.segment(0);
    }

    boolean isSegmenting() {
        return canSegment && pausedForDatagrams == 0;
    }

    @SuppressWarnings("ReferenceEquality") // Mostly the same address object, which spares comparing.
    void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length) {
        if (runBytes > 0 && (length > segmentBytes || (to != runAddress && !to.equals(runAddress)))) flush();
        if (runBytes == 0) {
            if (pausedForDatagrams > 0) pausedForDatagrams--;
            ByteBuffer memory = buffer.byteBuffer();
            if (!mayRunOn(length) && memory != null && memory.isDirect()) {
                transmit(memory, buffer.wrapAdjustment() + offset, length, to);
                return;
            }
            runAddress = to;
            segmentBytes = length;
        }
        runView.putBytes(runBytes, buffer, offset, length);
        runBytes += length;
        int maxRunBytes = Math.min(UdpPort.MAX_SEGMENTS * segmentBytes, DatagramPort.MAX_DATAGRAM_BYTES);
        if (length < segmentBytes || !mayRunOn(length) || runBytes + segmentBytes > maxRunBytes) flush();
    }

    private boolean mayRunOn(int length) {
        return length >= MIN_SEGMENT_BYTES && isSegmenting();
    }

    /** Sends the run that was waiting for more datagrams. */
    void flush() {
        if (runBytes == 0) return;
        int length = runBytes;
        runBytes = 0;
        if (length == segmentBytes) {
            transmit(run, 0, length, runAddress);
        } else if (cutAt(segmentBytes) && trySend(run, 0, length, runAddress) == null) {
            pauseDatagrams = FIRST_PAUSE_DATAGRAMS;
        } else {
            transmitSingly(length);
        }
    }

    /** Whether a route can segment shows only when it is tried, and one refusal may be a passing one. */
    private void transmitSingly(int length) {
        boolean isRunToBlame = true;
        for (int done = 0; done < length; done += segmentBytes) {
            isRunToBlame &= transmit(run, done, Math.min(segmentBytes, length - done), runAddress);
        }
        if (!isRunToBlame) return;
        pausedForDatagrams = pauseDatagrams;
        pauseDatagrams = Math.min(2 * pauseDatagrams, MAX_PAUSE_DATAGRAMS);
    }

    /** Sends one datagram, and returns whether the system took it. */
    private boolean transmit(ByteBuffer buffer, int offset, int length, InetSocketAddress to) {
        if (length > cutBytes) cutAt(0);
        Exception failure = trySend(buffer, offset, length, to);
        // A socket that is set to cut what the route cannot take refuses short datagrams too.
        if (failure != null && cutBytes > 0 && cutAt(0)) failure = trySend(buffer, offset, length, to);
        if (failure != null) failures.onFailedSend(to, length, failure);
        return failure == null;
    }

    private boolean cutAt(int bytes) {
        if (cutBytes != bytes && socket.segment(bytes)) cutBytes = bytes;
        return cutBytes == bytes;
    }

    private @Nullable Exception trySend(ByteBuffer buffer, int offset, int length, InetSocketAddress to) {
        try {
            socket.send(buffer, offset, length, to);
            return null;
        } catch (IOException | UnsupportedAddressTypeException e) {
            return e;
        }
    }
}
