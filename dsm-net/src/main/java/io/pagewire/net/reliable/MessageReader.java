package io.pagewire.net.reliable;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.pagewire.net.Transport;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Turns one peer's stream back into messages. A message that comes in one piece is delivered where it lies. */
final class MessageReader {
    private static final byte[] NOTHING = {};
    private static final int KEPT_BYTES = 8 * 1024;
    private static final int MAX_ROUNDED_BYTES = 1 << 20;

    private final int peer;
    private final Transport.Receiver receiver;
    private final UnsafeBuffer joined = new UnsafeBuffer(NOTHING);
    private int prefixBytes;
    private int messageBytes;
    private int joinedBytes;
    private int longestJoinedBytes;
    private boolean isBroken;
    private @Nullable Throwable failure;

    MessageReader(int peer, Transport.Receiver receiver) {
        this.peer = peer;
        this.receiver = receiver;
    }

    /** Returns whether the stream held an impossible length. No later message can be found in it then. */
    boolean isBroken() {
        return isBroken;
    }

    /** Takes the next bytes of the stream. */
    void read(DirectBuffer buffer, int offset, int length) {
        int end = offset + length;
        int at = offset;
        while (at < end && !isBroken) {
            if (prefixBytes < Integer.BYTES) at = readPrefix(buffer, at, end);
            if (prefixBytes < Integer.BYTES) return;
            isBroken = messageBytes < 0 || messageBytes > Transport.MAX_MESSAGE_BYTES;
            if (!isBroken) at = readBody(buffer, at, end);
        }
    }

    private int readPrefix(DirectBuffer buffer, int at, int end) {
        if (prefixBytes == 0 && end - at >= Integer.BYTES) {
            messageBytes = buffer.getInt(at, LITTLE_ENDIAN);
            prefixBytes = Integer.BYTES;
            return at + Integer.BYTES;
        }
        int next = at;
        for (; next < end && prefixBytes < Integer.BYTES; next++, prefixBytes++) {
            messageBytes |= Byte.toUnsignedInt(buffer.getByte(next)) << (prefixBytes * Byte.SIZE);
        }
        return next;
    }

    private int readBody(DirectBuffer buffer, int at, int end) {
        int count = Math.min(end - at, messageBytes - joinedBytes);
        if (count == messageBytes) {
            deliver(buffer, at);
        } else if (count > 0) {
            if (joinedBytes == 0) makeRoom();
            joined.putBytes(joinedBytes, buffer, at, count);
            joinedBytes += count;
            if (joinedBytes == messageBytes) deliver(joined, 0);
        }
        return at + count;
    }

    private void makeRoom() {
        longestJoinedBytes = Math.max(longestJoinedBytes, messageBytes);
        if (joined.capacity() >= messageBytes) return;
        boolean isRounded = messageBytes < MAX_ROUNDED_BYTES;
        joined.wrap(new byte[isRounded ? BitUtil.findNextPositivePowerOfTwo(messageBytes) : messageBytes]);
    }

    private void deliver(DirectBuffer buffer, int offset) {
        int length = messageBytes;
        prefixBytes = 0;
        messageBytes = 0;
        joinedBytes = 0;
        try {
            receiver.onMessage(peer, buffer, offset, length);
        } catch (RuntimeException | Error e) {
            // Unwinding from here would lose the datagram's other messages, which count as received.
            if (failure == null) failure = e;
        }
    }

    /** Throws the first thing that the receiver threw since the last call. */
    void rethrowFailure() {
        Throwable thrown = failure;
        failure = null;
        if (thrown instanceof RuntimeException e) throw e;
        if (thrown instanceof Error e) throw e;
    }

    boolean hasSurplus() {
        return joined.capacity() > KEPT_BYTES;
    }

    /** Drops a buffer that is far larger than any message since the last trim. */
    void trim() {
        if (hasSurplus() && joinedBytes == 0 && longestJoinedBytes < joined.capacity() / 4) joined.wrap(NOTHING);
        longestJoinedBytes = 0;
    }

    int retainedBytes() {
        return joined.capacity();
    }
}
