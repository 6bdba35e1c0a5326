package io.pagewire.net.reliable;

import static io.pagewire.net.reliable.ChunkPool.CHUNK_BYTES;
import static io.pagewire.net.reliable.ChunkPool.CHUNK_SHIFT;

import java.util.Objects;
import org.agrona.BitUtil;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/** A sliding stretch of an endless byte stream, in pooled chunks. It grows without copying, and may have holes. */
final class StreamBuffer {
    private static final int FIRST_SLOTS = 4;
    private static final int KEPT_SLOTS = 4096;

    private final ChunkPool pool;
    private byte[][] ring = new byte[FIRST_SLOTS][];
    private long firstChunk;
    private long endChunk;

    StreamBuffer(ChunkPool pool) {
        this.pool = pool;
    }

    /** Stores bytes at a position that has not been discarded. */
    void put(long position, DirectBuffer from, int offset, int length) {
        int done = 0;
        while (done < length) {
            long at = position + done;
            int count = Math.min(length - done, restOfChunk(at));
            from.getBytes(offset + done, writableChunk(at), offsetInChunk(at), count);
            done += count;
        }
    }

    void putInt(long position, int value) {
        for (int i = 0; i < Integer.BYTES; i++) {
            writableChunk(position + i)[offsetInChunk(position + i)] = (byte) (value >>> (i * Byte.SIZE));
        }
    }

    void get(long position, MutableDirectBuffer into, int offset, int length) {
        int done = 0;
        while (done < length) {
            long at = position + done;
            int count = Math.min(length - done, restOfChunk(at));
            into.putBytes(offset + done, chunk(at), offsetInChunk(at), count);
            done += count;
        }
    }

    int getInt(long position) {
        int value = 0;
        for (int i = 0; i < Integer.BYTES; i++) {
            value |= Byte.toUnsignedInt(chunk(position + i)[offsetInChunk(position + i)]) << (i * Byte.SIZE);
        }
        return value;
    }

    /** Returns the chunk that holds a stored position. */
    byte[] chunk(long position) {
        return Objects.requireNonNull(ring[slot(position >> CHUNK_SHIFT)]);
    }

    static int offsetInChunk(long position) {
        return (int) position & (CHUNK_BYTES - 1);
    }

    static int restOfChunk(long position) {
        return CHUNK_BYTES - offsetInChunk(position);
    }

    void discardBefore(long position) {
        // Past the last chunk there is only a hole, which must not make the ring grow for ever.
        if (position >> CHUNK_SHIFT >= endChunk) resetTo(position);
        else discardChunksBefore(position >> CHUNK_SHIFT);
    }

    /** Discards everything, so that an idle link holds no chunk. Storing may go on from this position. */
    void resetTo(long position) {
        discardChunksBefore(endChunk);
        firstChunk = position >> CHUNK_SHIFT;
        endChunk = firstChunk;
    }

    void trim() {
        if (ring.length > KEPT_SLOTS && endChunk - firstChunk < FIRST_SLOTS) resize(FIRST_SLOTS);
    }

    private void discardChunksBefore(long chunk) {
        for (; firstChunk < Math.min(chunk, endChunk); firstChunk++) {
            byte[] discarded = ring[slot(firstChunk)];
            if (discarded != null) pool.chunks.give(discarded);
            ring[slot(firstChunk)] = null;
        }
    }

    private byte[] writableChunk(long position) {
        long index = position >> CHUNK_SHIFT;
        if (index >= endChunk) {
            int slots = Math.toIntExact(index + 1 - firstChunk);
            if (slots > ring.length) resize(BitUtil.findNextPositivePowerOfTwo(slots));
            endChunk = index + 1;
        }
        byte[] chunk = ring[slot(index)];
        if (chunk == null) {
            chunk = pool.chunks.take();
            ring[slot(index)] = chunk;
        }
        return chunk;
    }

    private void resize(int slots) {
        byte[][] resized = new byte[slots][];
        for (long index = firstChunk; index < endChunk; index++) {
            resized[(int) index & (slots - 1)] = ring[slot(index)];
        }
        ring = resized;
    }

    private int slot(long chunk) {
        return (int) chunk & (ring.length - 1);
    }
}
