package io.pagewire.net.reliable;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.pagewire.net.Transport;
import java.nio.ByteBuffer;
import org.agrona.BufferUtil;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A long message with its length, behind room for a header, so that it can be written once and sent where it lies. */
final class Block {
    static final int CAPACITY_BYTES = Datagram.HEADER_BYTES + Integer.BYTES + Transport.MAX_CLAIM_BYTES;

    final Datagram datagram = new Datagram();
    private final UnsafeBuffer message = new UnsafeBuffer();

    /** Its place in the stream. */
    long position;

    long endPosition;

    @Nullable
    Block next;

    Block(ByteBuffer memory) {
        datagram.wrap(memory);
    }

    /** Returns the room for the message. */
    MutableDirectBuffer begin(long at, int length) {
        position = at;
        endPosition = at + Integer.BYTES + length;
        datagram.bytes().putInt(Datagram.HEADER_BYTES, length, LITTLE_ENDIAN);
        message.wrap(datagram.bytes(), Datagram.HEADER_BYTES + Integer.BYTES, length);
        return message;
    }

    /** A program that allocates nothing would never have the collector do this. */
    void free() {
        BufferUtil.free(datagram.bytes());
    }

    void copy(long from, MutableDirectBuffer into, int offset, int length) {
        into.putBytes(offset, datagram.bytes(), Datagram.HEADER_BYTES + (int) (from - position), length);
    }
}
