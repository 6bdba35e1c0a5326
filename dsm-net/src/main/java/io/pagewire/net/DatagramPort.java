package io.pagewire.net;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.agrona.DirectBuffer;

/**
 * An unreliable datagram socket that never blocks. Every datagram begins with its own length, as an unsigned
 * little-endian short, so that a port can part those that the kernel joined.
 */
public interface DatagramPort {
    /** Stands for a sender's address that was not asked for. */
    InetSocketAddress UNNAMED = InetSocketAddress.createUnresolved("unnamed", 0);

    /** The most that UDP carries over both IPv4 and IPv6. */
    int MAX_DATAGRAM_BYTES = 65_507;

    /** The least that a port must carry. */
    int MIN_DATAGRAM_BYTES = 128;

    /** What the kernel's bookkeeping for one datagram takes from a receive buffer. */
    int OVERHEAD_BYTES = 1024;

    /** Up to this size the kernel rounds a datagram's memory up to a power of two. */
    int ROUNDED_BYTES = 16 * 1024;

    /** Throws an {@link IllegalArgumentException} unless a port can have these sizes. */
    static void checkSizes(int maxDatagramBytes, int receiveBufferBytes) {
        if (maxDatagramBytes < MIN_DATAGRAM_BYTES || maxDatagramBytes > MAX_DATAGRAM_BYTES) {
            throw new IllegalArgumentException("the largest datagram must have " + MIN_DATAGRAM_BYTES + " to "
                    + MAX_DATAGRAM_BYTES + " bytes, not " + maxDatagramBytes);
        }
        if (receiveBufferBytes <= 0) {
            throw new IllegalArgumentException("a receive buffer cannot have " + receiveBufferBytes + " bytes");
        }
    }

    /** Returns how much of a receive buffer a datagram of this length may take. */
    static int chargeBytes(int length) {
        return length + Math.min(length, ROUNDED_BYTES) + OVERHEAD_BYTES;
    }

    /** Returns the length of the longest datagram within this charge, which is negative if there is none. */
    static int lengthWithin(int chargeBytes) {
        int rest = chargeBytes - OVERHEAD_BYTES;
        return Math.max(rest >> 1, rest - ROUNDED_BYTES);
    }

    /** Returns the address that peers send to. */
    InetSocketAddress address();

    /** Returns the size of the largest datagram that may be sent. */
    int maxDatagramBytes();

    /**
     * Returns the size that every path is sure to carry. If that is less than the largest, a longer datagram may vanish
     * for its length alone, and the sender has to probe each path.
     */
    default int sureDatagramBytes() {
        return maxDatagramBytes();
    }

    /** Returns the size of the receive buffer that the system really granted. */
    int receiveBufferBytes();

    /**
     * Sends one datagram, or loses it. The buffer may be reused on return; a direct one's position may have been reset.
     */
    void send(InetSocketAddress to, DirectBuffer buffer, int offset, int length);

    /** Sends what waits to share a system call with later datagrams. The host does so when its owner leaves. */
    default void flush() {}

    /** Returns the multicast group of the job with this token, which is not yet joined. A port has only one. */
    default GroupPort openGroup(long token) throws IOException {
        throw new IOException("the port has no multicast");
    }

    /** Throws an {@link IllegalArgumentException} unless a datagram of this length may be sent. */
    default void checkLength(int length) {
        if (length > maxDatagramBytes()) {
            throw new IllegalArgumentException("a datagram of " + length + " bytes exceeds " + maxDatagramBytes());
        }
    }

    /** Returns a new buffer of the kind that this port sends with the fewest copies. */
    default ByteBuffer newSendBuffer(int capacity) {
        return ByteBuffer.allocate(capacity);
    }

    /**
     * Says whether arrivals must come with their sender's address, as they do at first. Finding it out can take a good
     * part of a short exchange, so otherwise a port may give {@link #UNNAMED}.
     */
    default void nameSenders(boolean isNeeded) {}

    /** Returns whether {@link #send} accepts the address. */
    default boolean maySendTo(InetSocketAddress to) {
        return true;
    }
}
