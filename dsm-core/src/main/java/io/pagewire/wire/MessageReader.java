package io.pagewire.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.agrona.BufferUtil.ARRAY_BASE_OFFSET;

import org.agrona.DirectBuffer;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** A reusable cursor over what a {@link MessageWriter} wrote. It never reads past the end. */
public final class MessageReader {
    private final UnsafeBuffer view = new UnsafeBuffer();
    private @Nullable Name name;
    private byte @Nullable [] base;
    private long address;
    private int position;
    private int limit;

    public MessageReader wrap(DirectBuffer buffer, int offset, int length) {
        view.wrap(buffer, offset, length);
        base = view.byteArray();
        address = view.addressOffset();
        position = 0;
        limit = length;
        return this;
    }

    public MessageReader wrap(MessageWriter written) {
        return wrap(written.buffer(), 0, written.length());
    }

    /** Returns the whole message, which starts at offset 0. */
    public DirectBuffer buffer() {
        return view;
    }

    public int position() {
        return position;
    }

    public void seek(int newPosition) {
        position = newPosition;
    }

    public int remaining() {
        return limit - position;
    }

    /** Returns the unsafe base of the addresses that {@link #take} gives. */
    public byte @Nullable [] base() {
        return base;
    }

    /** Passes over some bytes, and returns their unsafe address. */
    public long take(int count) {
        if (count < 0 || count > limit - position) throw new MalformedMessageException("a message is cut short");
        long at = address + position;
        position += count;
        return at;
    }

    public int getByte() {
        return UnsafeApi.getByte(base, take(1)) & 0xff;
    }

    public boolean getFlag() {
        return getByte() != 0;
    }

    public long getLong() {
        return UnsafeApi.getLongUnaligned(base, take(Long.BYTES));
    }

    public long getVar() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE - 1; shift += 7) {
            int next = getByte();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) return value;
        }
        throw new MalformedMessageException("a number in a message is too long");
    }

    /** Reads a number that must be less than the bound. */
    public int getIndex(int bound) {
        long value = getVar();
        if (value >= bound) {
            throw new MalformedMessageException("a message has " + value + " where " + bound + " is the limit");
        }
        return (int) value;
    }

    /** Reads the number of things that follow, each of which takes at least a byte. */
    public int getCount() {
        return getIndex(remaining());
    }

    public byte[] getBlob() {
        byte[] bytes = new byte[getCount()];
        copyTo(bytes, bytes.length);
        return bytes;
    }

    public String getText() {
        return new String(getBlob(), UTF_8);
    }

    /** Reads a name that is valid until the next one is read. */
    public Name getName() {
        if (name == null) name = Name.scratch();
        int length = getIndex(Name.MAX_BYTES + 1);
        copyTo(name.bytes(), length);
        name.resize(length);
        return name;
    }

    /** Appends the next bytes to another message. */
    public void copyTo(MessageWriter out, int count) {
        int from = position;
        take(count);
        out.putBytes(view, from, count);
    }

    private void copyTo(byte[] target, int count) {
        UnsafeApi.copyMemory(base, take(count), target, ARRAY_BASE_OFFSET, count);
    }
}
