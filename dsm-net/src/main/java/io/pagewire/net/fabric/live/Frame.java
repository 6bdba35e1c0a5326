package io.pagewire.net.fabric.live;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.secure.SealedPort;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** A view of what passes between a node and the router: a header in clear, and a payload that is only copied. */
final class Frame {
    static final int HEADER_BYTES = 48;

    /** Like every datagram, a frame begins with its length. */
    private static final int MAGIC_OFFSET = 2;

    private static final int VERSION_OFFSET = 4;
    private static final int KIND_OFFSET = 5;
    private static final int PEER_OFFSET = 6;
    private static final int KEY_OFFSET = 8;
    private static final int SERIAL_OFFSET = 16;
    private static final int IN_GROUP_OFFSET = 20;
    private static final int TIME_OFFSET = 24;
    private static final int TRANSIT_OFFSET = 32;
    private static final int BEHIND_OFFSET = 40;

    private static final short MAGIC = 'P' | ('F' << 8);
    private static final byte VERSION = 1;
    private static final Kind[] KINDS = Kind.values();

    /** A frame's kind travels as its ordinal. */
    enum Kind {
        /** A datagram for one node. */
        UNICAST,
        /** A datagram for all who are in the group. */
        MULTICAST,
        /** From a node, again and again: its {@link Application}. */
        HELLO,
        /** The same, for the last time. */
        BYE,
        /** The answer to a hello: the job's {@link Terms}. */
        WELCOME,
        /** Not yet: a text that says why. */
        WAIT,
        /** No, or no longer: a text that says why. */
        REFUSE
    }

    /** The payload of a frame that is not a datagram. */
    interface Body {
        void write(DataOutput out) throws IOException;
    }

    private final UnsafeBuffer bytes = new UnsafeBuffer();

    /** Returns a frame to compose in, which the port sends without a copy. */
    static Frame forSending(DatagramPort port) {
        if (port instanceof SealedPort sealed) sealed.exposeHeader(HEADER_BYTES);
        Frame frame = new Frame();
        frame.bytes.wrap(port.newSendBuffer(port.maxDatagramBytes()));
        return frame;
    }

    /** Views what has arrived, and returns whether it is a frame of this version. */
    boolean wrap(DirectBuffer buffer, int offset, int length) {
        if (length < HEADER_BYTES) return false;
        bytes.wrap(buffer, offset, length);
        return Short.toUnsignedInt(bytes.getShort(0, LITTLE_ENDIAN)) == length
                && bytes.getShort(MAGIC_OFFSET, LITTLE_ENDIAN) == MAGIC
                && bytes.getByte(VERSION_OFFSET) == VERSION
                && Byte.toUnsignedInt(bytes.getByte(KIND_OFFSET)) < KINDS.length;
    }

    Kind kind() {
        return KINDS[bytes.getByte(KIND_OFFSET)];
    }

    /** The seat that a datagram is for, or on its way out of the router, is from. In a welcome, the node's own. */
    int peer() {
        return Short.toUnsignedInt(bytes.getShort(PEER_OFFSET, LITTLE_ENDIAN));
    }

    /** The random number that the node registered with. */
    long key() {
        return bytes.getLong(KEY_OFFSET, LITTLE_ENDIAN);
    }

    /** Counts one direction's frames, so that the receiver knows how many were dropped. */
    int serial() {
        return bytes.getInt(SERIAL_OFFSET, LITTLE_ENDIAN);
    }

    boolean isInGroup() {
        return bytes.getByte(IN_GROUP_OFFSET) != 0;
    }

    /** On the router's clock: when a datagram leaves its node or reaches the other, or when a welcome was sent. */
    long timeNs() {
        return bytes.getLong(TIME_OFFSET, LITTLE_ENDIAN);
    }

    /** How long the model kept a datagram. A hello has the node's own clock here, and its welcome repeats that. */
    long transitNs() {
        return bytes.getLong(TRANSIT_OFFSET, LITTLE_ENDIAN);
    }

    /** How much too late a datagram entered the model. */
    long behindNs() {
        return bytes.getLong(BEHIND_OFFSET, LITTLE_ENDIAN);
    }

    DirectBuffer bytes() {
        return bytes;
    }

    int payloadBytes() {
        return bytes.capacity() - HEADER_BYTES;
    }

    byte[] payload() {
        byte[] payload = new byte[payloadBytes()];
        bytes.getBytes(HEADER_BYTES, payload);
        return payload;
    }

    DataInput body() {
        return new DataInputStream(new ByteArrayInputStream(payload()));
    }

    @SuppressWarnings("EnumOrdinal") // The order of the kinds is part of the version.
    Frame begin(Kind kind, int peer, long key, int serial) {
        bytes.setMemory(0, HEADER_BYTES, (byte) 0);
        bytes.putShort(MAGIC_OFFSET, MAGIC, LITTLE_ENDIAN);
        bytes.putByte(VERSION_OFFSET, VERSION);
        bytes.putByte(KIND_OFFSET, (byte) kind.ordinal());
        bytes.putShort(PEER_OFFSET, (short) peer, LITTLE_ENDIAN);
        bytes.putLong(KEY_OFFSET, key, LITTLE_ENDIAN);
        bytes.putInt(SERIAL_OFFSET, serial, LITTLE_ENDIAN);
        return this;
    }

    Frame inGroup(boolean isInGroup) {
        bytes.putByte(IN_GROUP_OFFSET, (byte) (isInGroup ? 1 : 0));
        return this;
    }

    Frame times(long timeNs, long transitNs, long behindNs) {
        bytes.putLong(TIME_OFFSET, timeNs, LITTLE_ENDIAN);
        bytes.putLong(TRANSIT_OFFSET, transitNs, LITTLE_ENDIAN);
        bytes.putLong(BEHIND_OFFSET, behindNs, LITTLE_ENDIAN);
        return this;
    }

    void send(DatagramPort port, InetSocketAddress to, DirectBuffer payload, int offset, int length) {
        bytes.putShort(0, (short) (HEADER_BYTES + length), LITTLE_ENDIAN);
        bytes.putBytes(HEADER_BYTES, payload, offset, length);
        port.send(to, bytes, 0, HEADER_BYTES + length);
    }

    void send(DatagramPort port, InetSocketAddress to, Body body) {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        try {
            body.write(new DataOutputStream(written));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        send(port, to, new UnsafeBuffer(written.toByteArray()), 0, written.size());
    }
}
