package io.pagewire.net.reliable;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** The messages for one peer, as a stream in which each follows its length. Bytes stay until acknowledged. */
final class SendQueue {
    /** Smaller datagrams are filled instead: joining costs little then, and offload needs equal lengths. */
    private static final int MIN_UNSPLIT_BYTES = 2048;

    private final StreamBuffer stream;
    private long ackPosition;
    private long sentPosition;
    private long endPosition;

    /** The start of a message, from which the search for the next cut goes on. Never below the sent position. */
    private long boundary;

    SendQueue(ChunkPool pool) {
        stream = new StreamBuffer(pool);
    }

    /** Returns by how many bytes the stream grew. */
    int append(DirectBuffer buffer, int offset, int length) {
        stream.putInt(endPosition, length);
        stream.put(endPosition + Integer.BYTES, buffer, offset, length);
        endPosition += Integer.BYTES + length;
        return Integer.BYTES + length;
    }

    long sentPosition() {
        return sentPosition;
    }

    long ackPosition() {
        return ackPosition;
    }

    long endPosition() {
        return endPosition;
    }

    long unsentBytes() {
        return endPosition - sentPosition;
    }

    /** Returns how many more bytes the receiver is bound to hold if earlier ones are missing. */
    int aheadRoomBytes() {
        return (int) (ackPosition + Datagram.MAX_AHEAD_BYTES - sentPosition);
    }

    /** Counts up to this many bytes as sent, and returns how many: fewer only to keep a message whole. */
    int cut(int maxBytes, boolean mayStopShort) {
        long start = sentPosition;
        boolean avoidsSplit = mayStopShort && maxBytes >= MIN_UNSPLIT_BYTES;
        if (unsentBytes() <= maxBytes) {
            sentPosition = endPosition;
            boundary = endPosition;
        } else {
            sentPosition += maxBytes;
            while (boundary < sentPosition) {
                int framedBytes = Integer.BYTES + stream.getInt(boundary);
                boolean isSplit = boundary + framedBytes > sentPosition;
                if (isSplit && framedBytes <= maxBytes && avoidsSplit) sentPosition = boundary;
                else boundary += framedBytes;
            }
        }
        return (int) (sentPosition - start);
    }

    void copy(long position, MutableDirectBuffer into, int offset, int length) {
        stream.get(position, into, offset, length);
    }

    /** Frees everything below the position, and returns how many bytes that is. */
    long acknowledge(long position) {
        long freedBytes = position - ackPosition;
        if (freedBytes <= 0) return 0;
        ackPosition = position;
        if (position == endPosition) stream.resetTo(position);
        else stream.discardBefore(position);
        return freedBytes;
    }

    void trim() {
        stream.trim();
    }
}
