package io.pagewire.net.reliable;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** CRC32C over any kind of buffer, without a copy where the JDK can reach the bytes. */
final class Checksum {
    private final CRC32C crc = new CRC32C();
    private @Nullable ByteBuffer viewed;
    private @Nullable ByteBuffer view;
    private byte[] copy = {};

    @SuppressWarnings("ReferenceEquality") // Buffers are equal by content, but a view belongs to one of them.
    int of(DirectBuffer buffer, int offset, int length) {
        crc.reset();
        byte[] array = buffer.byteArray();
        ByteBuffer direct = buffer.byteBuffer();
        if (array != null) {
            crc.update(array, buffer.wrapAdjustment() + offset, length);
        } else if (direct != null) {
            // The JDK moves a buffer's position, and that belongs to the buffer's owner.
            if (view == null || viewed != direct) {
                viewed = direct;
                view = direct.duplicate();
            }
            int start = buffer.wrapAdjustment() + offset;
            crc.update(view.limit(start + length).position(start));
        } else {
            if (copy.length < length) copy = new byte[length];
            buffer.getBytes(offset, copy, 0, length);
            crc.update(copy, 0, length);
        }
        return (int) crc.getValue();
    }
}
