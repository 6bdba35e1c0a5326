package io.pagewire.net.reliable;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import io.pagewire.net.GroupPort;
import org.agrona.DirectBuffer;
import org.agrona.MutableDirectBuffer;

/**
 * The layout of a group datagram's header after the token: a bit for each member of the job, and then, for each bit
 * that is set, where the payload lies in the stream to that member.
 */
final class Addressees {
    private static final int BITS_OFFSET = Datagram.GREETING_HEADER_BYTES;

    private final int positionsOffset;

    Addressees(int members) {
        positionsOffset = byteOffset(members - 1) + 1;
    }

    static GroupPort.Filter filter(long token, int rank) {
        return new GroupPort.Filter(Datagram.TOKEN_OFFSET, token, byteOffset(rank), bitMask(rank));
    }

    /** Returns how much of a datagram the filters read. */
    int filteredBytes() {
        return positionsOffset;
    }

    /** Returns how many members a datagram can address while half of it is left for the payload. */
    int capacity(int datagramBytes) {
        return (datagramBytes / 2 - positionsOffset) / Long.BYTES;
    }

    /** Never less than a link's header, so that the payload of a lost datagram fits one repair. */
    int headerBytes(int count) {
        return Math.max(Datagram.HEADER_BYTES, positionOffset(count));
    }

    /** Addresses nobody yet. */
    void begin(Datagram datagram, int headerBytes) {
        datagram.putGroupHeaderBytes(headerBytes);
        datagram.bytes().setMemory(BITS_OFFSET, headerBytes - BITS_OFFSET, (byte) 0);
    }

    /** Addresses one more member. Ranks must ascend. */
    void add(Datagram datagram, int index, int rank, long position) {
        MutableDirectBuffer bytes = datagram.bytes();
        bytes.putByte(byteOffset(rank), (byte) (bytes.getByte(byteOffset(rank)) | bitMask(rank)));
        bytes.putLong(positionOffset(index), position, LITTLE_ENDIAN);
    }

    /** Returns whether the bytes, which need not have been inspected, lack this member's bit. */
    static boolean omits(DirectBuffer bytes, int rank) {
        return bytes.capacity() > byteOffset(rank) && (bytes.getByte(byteOffset(rank)) & bitMask(rank)) == 0;
    }

    /** Returns the position for an addressed member of a sound datagram, or -1 if its header is too short. */
    long position(Datagram datagram, int rank) {
        if (datagram.payloadOffset() < positionsOffset) return -1;
        DirectBuffer bytes = datagram.bytes();
        int index = Integer.bitCount(bytes.getByte(byteOffset(rank)) & (bitMask(rank) - 1));
        for (int at = BITS_OFFSET; at < byteOffset(rank); at++) {
            index += Integer.bitCount(Byte.toUnsignedInt(bytes.getByte(at)));
        }
        boolean isListed = positionOffset(index + 1) <= datagram.payloadOffset();
        return isListed ? bytes.getLong(positionOffset(index), LITTLE_ENDIAN) : -1;
    }

    private int positionOffset(int index) {
        return positionsOffset + index * Long.BYTES;
    }

    private static int byteOffset(int rank) {
        return BITS_OFFSET + rank / Byte.SIZE;
    }

    private static int bitMask(int rank) {
        return 1 << (rank % Byte.SIZE);
    }
}
