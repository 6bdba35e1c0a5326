package io.pagewire.net.reliable;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.pagewire.net.Transport;
import java.nio.ByteBuffer;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a datagram, as a reusable view. A greeting ends its header after the token, and a group datagram goes
 * on from there with its {@link Addressees}.
 */
final class Datagram {
    /** Flag: this is a greeting, outside any job. */
    static final int GREETING = 1;

    /** Flag: the acknowledgement of this datagram must not wait for a ride. */
    static final int ACK_NOW = 2;

    /** Flag: the sender has more to send, and would like extra credit. */
    static final int BACKLOG = 4;

    /** Flag: the sender holds ranges beyond those listed. */
    static final int MORE_RANGES = 8;

    /** Flag: datagrams have lately reached the sender out of order. */
    static final int REORDERED = 16;

    /** Flag: this went to the job's group. */
    static final int GROUP = 32;

    /** Flag: the receiver must read what has come from the group before it reads this. */
    static final int READ_GROUP = 64;

    /** Flag: the receiver should join the group, and say whether it could. */
    static final int JOIN_GROUP = 128;

    static final int LENGTH_OFFSET = 0;
    static final int MAGIC_OFFSET = 2;
    static final int CHECKSUM_OFFSET = 4;
    static final int VERSION_OFFSET = 8;
    static final int FLAGS_OFFSET = 9;
    static final int RANGE_COUNT_OFFSET = 10;
    static final int MEMBERSHIP_OFFSET = 11;
    static final int GROUP_HEADER_BYTES_OFFSET = 10;
    static final int RANK_OFFSET = 12;
    static final int TOKEN_OFFSET = 16;
    static final int GREETING_HEADER_BYTES = 24;
    static final int SERIAL_OFFSET = 24;
    static final int POSITION_OFFSET = 32;
    static final int ACK_POSITION_OFFSET = 40;
    static final int ECHO_SERIAL_OFFSET = 48;
    static final int STAMP_OFFSET = 56;
    static final int ECHO_STAMP_OFFSET = 60;
    static final int BASE_CREDIT_OFFSET = 64;
    static final int EXTRA_CREDIT_OFFSET = 68;
    static final int HEADER_BYTES = 72;
    static final int RANGE_BYTES = 8;

    /** How far a sender may run ahead of what is acknowledged in order, which bounds what a receiver holds. */
    static final int MAX_AHEAD_BYTES = 16 << 20;

    /** In place of a membership: this tests the path's MTU, or answers such a test, and is no part of the stream. */
    private static final byte MTU_PROBE = 64;

    private static final short MAGIC = 0x5750;

    /** A greeting keeps this version and its layout for ever, so that a node of another version can be told so. */
    private static final byte GREETING_VERSION = 1;

    private static final Membership[] MEMBERSHIPS = Membership.values();

    /** What a look at the frame alone can tell. */
    enum Verdict {
        SOUND,
        FOREIGN,
        MALFORMED
    }

    private final UnsafeBuffer bytes = new UnsafeBuffer();
    private final Checksum checksum = new Checksum();

    void wrap(DirectBuffer buffer, int offset, int length) {
        bytes.wrap(buffer, offset, length);
    }

    void wrap(ByteBuffer buffer) {
        bytes.wrap(buffer);
    }

    MutableDirectBuffer bytes() {
        return bytes;
    }

    /** Checks the wrapped bytes. No field may be read unless they are sound. */
    Verdict inspect() {
        return inspect(false);
    }

    /** A sealed datagram has been verified already, and has its receiver's rank in place of a checksum. */
    Verdict inspect(boolean wasSealed) {
        int length = bytes.capacity();
        if (length <= FLAGS_OFFSET) return Verdict.MALFORMED;
        if (bytes.getShort(MAGIC_OFFSET, LITTLE_ENDIAN) != MAGIC || bytes.getByte(VERSION_OFFSET) != version()) {
            return Verdict.FOREIGN;
        }
        boolean isSound = length >= GREETING_HEADER_BYTES
                && length == length()
                && length >= payloadOffset()
                && (wasSealed || bytes.getInt(CHECKSUM_OFFSET, LITTLE_ENDIAN) == checksumOf(length));
        return isSound ? Verdict.SOUND : Verdict.MALFORMED;
    }

    /** Starts a datagram with no ranges. */
    void begin(int flags, long token, int rank, Membership membership) {
        bytes.putShort(MAGIC_OFFSET, MAGIC, LITTLE_ENDIAN);
        bytes.putByte(FLAGS_OFFSET, (byte) flags);
        bytes.putByte(VERSION_OFFSET, version());
        bytes.putByte(RANGE_COUNT_OFFSET, (byte) 0);
        bytes.putByte(MEMBERSHIP_OFFSET, membership.code);
        bytes.putInt(RANK_OFFSET, rank, LITTLE_ENDIAN);
        bytes.putLong(TOKEN_OFFSET, token, LITTLE_ENDIAN);
    }

    private byte version() {
        return has(GREETING) ? GREETING_VERSION : Transport.WIRE_VERSION;
    }

    /** Writes the length and the checksum, after all else. */
    void seal(int length) {
        bytes.putShort(LENGTH_OFFSET, (short) length, LITTLE_ENDIAN);
        bytes.putInt(CHECKSUM_OFFSET, checksumOf(length), LITTLE_ENDIAN);
    }

    /** Like {@link #seal}, for a port that authenticates. */
    void address(int length, int receiver) {
        bytes.putShort(LENGTH_OFFSET, (short) length, LITTLE_ENDIAN);
        bytes.putInt(CHECKSUM_OFFSET, receiver, LITTLE_ENDIAN);
    }

    int receiver() {
        return bytes.getInt(CHECKSUM_OFFSET, LITTLE_ENDIAN);
    }

    private int checksumOf(int length) {
        return checksum.of(bytes, VERSION_OFFSET, length - VERSION_OFFSET);
    }

    int length() {
        return Short.toUnsignedInt(bytes.getShort(LENGTH_OFFSET, LITTLE_ENDIAN));
    }

    boolean has(int flag) {
        return (bytes.getByte(FLAGS_OFFSET) & flag) != 0;
    }

    void raise(int flag) {
        bytes.putByte(FLAGS_OFFSET, (byte) (bytes.getByte(FLAGS_OFFSET) | flag));
    }

    int rank() {
        return bytes.getInt(RANK_OFFSET, LITTLE_ENDIAN);
    }

    long token() {
        return bytes.getLong(TOKEN_OFFSET, LITTLE_ENDIAN);
    }

    /** Returns what the sender says of itself, unless that makes no sense. */
    @Nullable
    Membership membership() {
        byte code = bytes.getByte(MEMBERSHIP_OFFSET);
        for (Membership membership : MEMBERSHIPS) {
            if (membership.code == code) return membership;
        }
        return null;
    }

    /** Makes this an MTU probe, padded to the length, or with the length that arrived, the answer to one. */
    void putMtuProbe(long round, int arrivedBytes, int length) {
        bytes.putByte(MEMBERSHIP_OFFSET, MTU_PROBE);
        bytes.setMemory(SERIAL_OFFSET, length - SERIAL_OFFSET, (byte) 0);
        putTransmission(round, arrivedBytes, 0);
    }

    /** If so, the serial is the probe's round, and the position is 0, or in an answer the length that arrived. */
    boolean isMtuProbe() {
        return bytes.getByte(MEMBERSHIP_OFFSET) == MTU_PROBE;
    }

    /** Returns whether the bytes, which need not have been inspected, hold another token than this. */
    boolean showsOtherToken(long token) {
        return bytes.capacity() >= GREETING_HEADER_BYTES && token() != token;
    }

    void putGroupHeaderBytes(int headerBytes) {
        bytes.putShort(GROUP_HEADER_BYTES_OFFSET, (short) headerBytes, LITTLE_ENDIAN);
    }

    /** Writes the sending side's fields. Every transmission has a new serial, a resend too. */
    void putTransmission(long serial, long position, int stamp) {
        bytes.putLong(SERIAL_OFFSET, serial, LITTLE_ENDIAN);
        bytes.putLong(POSITION_OFFSET, position, LITTLE_ENDIAN);
        bytes.putInt(STAMP_OFFSET, stamp, LITTLE_ENDIAN);
    }

    long serial() {
        return bytes.getLong(SERIAL_OFFSET, LITTLE_ENDIAN);
    }

    /** Returns where the payload lies in the sender's stream, or with no payload, how far that has been sent. */
    long position() {
        return bytes.getLong(POSITION_OFFSET, LITTLE_ENDIAN);
    }

    int stamp() {
        return bytes.getInt(STAMP_OFFSET, LITTLE_ENDIAN);
    }

    /** Writes the receiving side's fields. */
    void putAcknowledgement(long ackPosition, long echoSerial, int echoStamp) {
        bytes.putLong(ACK_POSITION_OFFSET, ackPosition, LITTLE_ENDIAN);
        bytes.putLong(ECHO_SERIAL_OFFSET, echoSerial, LITTLE_ENDIAN);
        bytes.putInt(ECHO_STAMP_OFFSET, echoStamp, LITTLE_ENDIAN);
    }

    /** Returns the position below which everything has arrived. */
    long ackPosition() {
        return bytes.getLong(ACK_POSITION_OFFSET, LITTLE_ENDIAN);
    }

    /** Returns the highest serial that has arrived. */
    long echoSerial() {
        return bytes.getLong(ECHO_SERIAL_OFFSET, LITTLE_ENDIAN);
    }

    /** Returns the stamp of that transmission, plus the time for which its acknowledgement was held. */
    int echoStamp() {
        return bytes.getInt(ECHO_STAMP_OFFSET, LITTLE_ENDIAN);
    }

    void putCredit(int baseBytes, int extraBytes) {
        bytes.putInt(BASE_CREDIT_OFFSET, baseBytes, LITTLE_ENDIAN);
        bytes.putInt(EXTRA_CREDIT_OFFSET, extraBytes, LITTLE_ENDIAN);
    }

    int baseCreditBytes() {
        return bytes.getInt(BASE_CREDIT_OFFSET, LITTLE_ENDIAN);
    }

    int extraCreditBytes() {
        return bytes.getInt(EXTRA_CREDIT_OFFSET, LITTLE_ENDIAN);
    }

    /** Appends a range that arrived beyond the acknowledged position. This moves the payload's offset. */
    void addRange(long start, long end) {
        int index = rangeCount();
        bytes.putInt(rangeOffset(index), (int) (start - ackPosition()), LITTLE_ENDIAN);
        bytes.putInt(rangeOffset(index) + Integer.BYTES, (int) (end - ackPosition()), LITTLE_ENDIAN);
        bytes.putByte(RANGE_COUNT_OFFSET, (byte) (index + 1));
    }

    int rangeCount() {
        return Byte.toUnsignedInt(bytes.getByte(RANGE_COUNT_OFFSET));
    }

    long rangeStart(int index) {
        return ackPosition() + bytes.getInt(rangeOffset(index), LITTLE_ENDIAN);
    }

    long rangeEnd(int index) {
        return ackPosition() + bytes.getInt(rangeOffset(index) + Integer.BYTES, LITTLE_ENDIAN);
    }

    private static int rangeOffset(int index) {
        return HEADER_BYTES + index * RANGE_BYTES;
    }

    int payloadOffset() {
        if (has(GROUP)) return Short.toUnsignedInt(bytes.getShort(GROUP_HEADER_BYTES_OFFSET, LITTLE_ENDIAN));
        return has(GREETING) ? GREETING_HEADER_BYTES : rangeOffset(rangeCount());
    }

    int payloadBytes() {
        return length() - payloadOffset();
    }
}
