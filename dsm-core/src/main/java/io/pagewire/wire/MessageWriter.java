package io.pagewire.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.agrona.BufferUtil.ARRAY_BASE_OFFSET;

import io.pagewire.net.Transport;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.UnsafeBuffer;

/** A reusable buffer that a message is appended to. Fixed-width values are little-endian. */
public final class MessageWriter {
    private static final int INITIAL_BYTES = 128;
    private static final int KEPT_BYTES = 4 << 20;

    private byte[] bytes = new byte[INITIAL_BYTES];
    private final UnsafeBuffer view = new UnsafeBuffer(bytes);
    private int length;

    public MessageWriter clear() {
        length = 0;
        if (bytes.length > KEPT_BYTES) use(new byte[INITIAL_BYTES]);
        return this;
    }

    public int length() {
        return length;
    }

    /** Takes back everything after the given length. */
    public void truncate(int newLength) {
        length = newLength;
    }

    /** Drops the first bytes and moves the rest to the front. */
    public void dropFirst(int count) {
        length -= count;
        System.arraycopy(bytes, count, bytes, 0, length);
    }

    public DirectBuffer buffer() {
        return view;
    }

    /** Returns the array behind the buffer. It is replaced when the buffer grows. */
    public byte[] array() {
        return bytes;
    }

    /** Appends room for the caller to fill, and returns its unsafe offset in {@link #array}. */
    public long append(int count) {
        return ARRAY_BASE_OFFSET + grow(count);
    }

    /** Appends a number that is never negative, in one byte for every seven bits. */
    public MessageWriter putVar(long value) {
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) putByte((int) rest | 0x80);
        return putByte((int) rest);
    }

    public MessageWriter putByte(int value) {
        int at = grow(1);
        bytes[at] = (byte) value;
        return this;
    }

    public MessageWriter putFlag(boolean value) {
        return putByte(value ? 1 : 0);
    }

    public MessageWriter putCode(Enum<?> constant) {
        return putVar(Codes.of(constant));
    }

    public MessageWriter putLong(long value) {
        long at = append(Long.BYTES);
        UnsafeApi.putLongUnaligned(bytes, at, value);
        return this;
    }

    public MessageWriter putBytes(DirectBuffer source, int offset, int count) {
        int at = grow(count);
        source.getBytes(offset, bytes, at, count);
        return this;
    }

    public MessageWriter putAll(MessageWriter source) {
        return putBytes(source.view, 0, source.length);
    }

    public MessageWriter putBlob(byte[] source) {
        return putBlob(source, source.length);
    }

    public MessageWriter putName(Name name) {
        return putBlob(name.bytes(), name.length());
    }

    public MessageWriter putText(String text) {
        return putBlob(text.getBytes(UTF_8));
    }

    private MessageWriter putBlob(byte[] source, int count) {
        putVar(count);
        int at = grow(count);
        System.arraycopy(source, 0, bytes, at, count);
        return this;
    }

    private int grow(int count) {
        int at = length;
        if (count > bytes.length - at) {
            long needed = (long) at + count;
            if (needed > Transport.MAX_MESSAGE_BYTES) throw new IllegalStateException("a message outgrew 1 GiB");
            use(Arrays.copyOf(bytes, (int) Math.min(Transport.MAX_MESSAGE_BYTES, Math.max(needed, 2L * bytes.length))));
        }
        length = at + count;
        return at;
    }

    private void use(byte[] array) {
        bytes = array;
        view.wrap(array);
    }
}
