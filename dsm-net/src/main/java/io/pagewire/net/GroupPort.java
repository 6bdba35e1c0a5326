package io.pagewire.net;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import org.agrona.DirectBuffer;

/**
 * A job's multicast group, as one {@link DatagramPort} reaches it, and closed with that port. What the group sends
 * waits in a receive buffer of its own, as large as the port's, and wakes nobody: it is read only on demand.
 */
public interface GroupPort {
    /** The datagrams that a member wants: those with its job's little-endian token, and with its own bit set. */
    record Filter(int tokenOffset, long token, int byteOffset, int bitMask) {
        public boolean accepts(DirectBuffer datagram, int offset, int length) {
            return length >= Math.max(byteOffset + 1, tokenOffset + Long.BYTES)
                    && datagram.getLong(offset + tokenOffset, LITTLE_ENDIAN) == token
                    && (datagram.getByte(offset + byteOffset) & bitMask) != 0;
        }
    }

    /** Begins to receive, and returns whether unwanted datagrams are dropped before they take any room. */
    boolean join(Filter filter) throws IOException;

    /** Sends one datagram to all who have joined, or loses it. The buffer may be reused on return. */
    void send(DirectBuffer buffer, int offset, int length);

    /** Ends a run of datagrams that the same members want, and throws if the system refused to send any. */
    void flush() throws IOException;

    /** Hands over at least all that had arrived before the call. Only for a port that has joined. */
    void drain(DatagramSink sink, long nowNs) throws IOException;
}
