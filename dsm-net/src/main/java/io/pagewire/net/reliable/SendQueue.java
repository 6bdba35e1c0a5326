package io.pagewire.net.reliable;

import io.pagewire.net.Transport;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The messages for one peer, as a stream in which each follows its length. Bytes stay until acknowledged. Messages that
 * about fill a large datagram lie in {@link Block}s, and leave holes among the chunks of the others.
 */
final class SendQueue {
    /** Smaller datagrams are filled instead: joining costs little then, and offload needs equal lengths. */
    private static final int MIN_UNSPLIT_BYTES = 2048;

    private final StreamBuffer stream;
    private final Spares<Block> spareBlocks;
    private @Nullable Block firstBlock;
    private @Nullable Block lastBlock;
    /** Where the last search ended. The next mostly goes on from there. */
    private @Nullable Block foundBlock;

    private long ackPosition;
    private long sentPosition;
    private long endPosition;

    /** The start of a message, from which the search for the next cut goes on. Never below the sent position. */
    private long boundary;

    SendQueue(ChunkPool pool) {
        stream = new StreamBuffer(pool);
        spareBlocks = pool.blocks;
    }

    void append(DirectBuffer buffer, int offset, int length) {
        if (Transport.isClaimable(length)) {
            claim(length).putBytes(0, buffer, offset, length);
            return;
        }
        stream.putInt(endPosition, length);
        stream.put(endPosition + Integer.BYTES, buffer, offset, length);
        endPosition += Integer.BYTES + length;
    }

    /** Appends a message that the caller is about to write. */
    MutableDirectBuffer claim(int length) {
        Block block = spareBlocks.take();
        MutableDirectBuffer message = block.begin(endPosition, length);
        if (lastBlock == null) firstBlock = block;
        else lastBlock.next = block;
        lastBlock = block;
        endPosition = block.endPosition;
        return message;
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
                int framedBytes = framedBytesAt(boundary);
                boolean isSplit = boundary + framedBytes > sentPosition;
                if (isSplit && framedBytes <= maxBytes && avoidsSplit) sentPosition = boundary;
                else boundary += framedBytes;
            }
        }
        return (int) (sentPosition - start);
    }

    void copy(long position, MutableDirectBuffer into, int offset, int length) {
        for (int done = 0, count; done < length; done += count) {
            long at = position + done;
            Block block = blockEndingAfter(at);
            if (block != null && block.position <= at) {
                count = (int) Math.min(length - done, block.endPosition - at);
                block.copy(at, into, offset + done, count);
            } else {
                count = (int) Math.min(length - done, (block == null ? endPosition : block.position) - at);
                stream.get(at, into, offset + done, count);
            }
        }
    }

    /** Returns the datagram that already has exactly these bytes as its payload, if there is one. */
    @Nullable
    Datagram datagramOf(long position, int length) {
        Block block = blockEndingAfter(position);
        if (block == null || block.position != position || block.endPosition != position + length) return null;
        return block.datagram;
    }

    private int framedBytesAt(long start) {
        Block block = blockEndingAfter(start);
        if (block != null && block.position == start) return (int) (block.endPosition - start);
        return Integer.BYTES + stream.getInt(start);
    }

    private @Nullable Block blockEndingAfter(long position) {
        Block block = foundBlock != null && foundBlock.position <= position ? foundBlock : firstBlock;
        for (; block != null && block.endPosition <= position; block = block.next) foundBlock = block;
        return block;
    }

    /** Frees everything below the position, and returns how many bytes that is. */
    long acknowledge(long position) {
        long freedBytes = position - ackPosition;
        if (freedBytes <= 0) return 0;
        ackPosition = position;
        if (position == endPosition) stream.resetTo(position);
        else stream.discardBefore(position);
        while (firstBlock != null && firstBlock.endPosition <= position) {
            Block done = firstBlock;
            firstBlock = done.next;
            done.next = null;
            if (done == foundBlock) foundBlock = null;
            if (done == lastBlock) lastBlock = null;
            spareBlocks.give(done);
        }
        return freedBytes;
    }

    void trim() {
        stream.trim();
    }
}
