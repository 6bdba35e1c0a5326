package io.pagewire.net.secure;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * The layout of this package's datagrams. The first 6 bytes, the codes of a hello and a notice, and the whole of a
 * notice are the same in every version, so that versions can tell each other apart.
 */
final class Envelope {
    static final byte VERSION = 1;

    static final byte HELLO = 0;
    static final byte NOTICE = 1;
    static final byte REPLY = 2;
    static final byte CONFIRM = 3;
    static final byte UNICAST = 4;
    static final byte GROUP = 5;

    /** Not a kind: the datagram is no envelope. */
    static final byte NONE = -1;

    static final int VERSION_OFFSET = 4;

    /** In a sealed datagram, how much of the payload is in clear. In a notice, its cause. */
    static final int DETAIL_OFFSET = 6;

    /** The session, or for the group the sender's rank. */
    static final int ID_OFFSET = 8;

    static final int COUNTER_OFFSET = 16;
    static final int HEADER_BYTES = 24;
    static final int TAG_BYTES = 16;

    private static final int MAGIC_OFFSET = 2;
    private static final int KIND_OFFSET = 5;
    private static final short MAGIC = 'P' | ('S' << 8);

    private Envelope() {}

    static void begin(MutableDirectBuffer out, int length, byte kind, int detail) {
        out.putShort(0, (short) length, LITTLE_ENDIAN);
        out.putShort(MAGIC_OFFSET, MAGIC, LITTLE_ENDIAN);
        out.putByte(VERSION_OFFSET, VERSION);
        out.putByte(KIND_OFFSET, kind);
        out.putShort(DETAIL_OFFSET, (short) detail, LITTLE_ENDIAN);
    }

    /** Returns the kind that a datagram claims to be, in whatever version. Unless none, it has a whole header. */
    static byte kind(DirectBuffer in, int offset, int length) {
        boolean isEnvelope = isFramed(in, offset, length) && in.getShort(offset + MAGIC_OFFSET, LITTLE_ENDIAN) == MAGIC;
        return isEnvelope ? in.getByte(offset + KIND_OFFSET) : NONE;
    }

    /** Returns whether a datagram begins as all of Pagewire's do: with its length and a P. */
    static boolean isFramed(DirectBuffer in, int offset, int length) {
        return length >= HEADER_BYTES
                && Short.toUnsignedInt(in.getShort(offset, LITTLE_ENDIAN)) == length
                && in.getByte(offset + MAGIC_OFFSET) == 'P';
    }

    static boolean isThisVersion(DirectBuffer in, int offset) {
        return in.getByte(offset + VERSION_OFFSET) == VERSION;
    }

    static int detail(DirectBuffer in, int offset) {
        return Short.toUnsignedInt(in.getShort(offset + DETAIL_OFFSET, LITTLE_ENDIAN));
    }

    static long id(DirectBuffer in, int offset) {
        return in.getLong(offset + ID_OFFSET, LITTLE_ENDIAN);
    }

    static long counter(DirectBuffer in, int offset) {
        return in.getLong(offset + COUNTER_OFFSET, LITTLE_ENDIAN);
    }
}
