package io.pagewire.memory;

import io.pagewire.wire.MalformedMessageException;
import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/**
 * The elements in which a page differs from its twin. Only those are ever stored, each in one piece, so writers of
 * neighbouring elements do not disturb each other and a concurrent reader sees no torn value.
 *
 * <p>Layout: for each changed 64-byte line, its number, a mask with a bit for each element, and the changed elements. A
 * line that changed in every element sets {@code FULL} in its number and has no mask. {@code END} closes the diff.
 */
public final class Diff {
    private static final int LINE_BYTES = 64;
    private static final int LINES = Pages.BYTES / LINE_BYTES;
    private static final int FULL = 0x40;
    private static final int END = 0x80;
    private static final int MAX_BYTES = LINES * (1 + Long.BYTES + LINE_BYTES) + 1;

    private Diff() {}

    /**
     * Appends the diff of a live page, and brings the twin up to date with exactly the values that it appended.
     *
     * @param shift the binary logarithm of the element's size
     * @return whether anything differed; if not, nothing is appended
     */
    public static boolean encode(long page, long twin, int shift, MessageWriter out) {
        int before = out.length();
        long start = out.append(MAX_BYTES);
        byte[] target = out.array();
        long at = start;
        for (int offset = 0; offset < Pages.BYTES; offset += LINE_BYTES) {
            if (!differs(page + offset, twin + offset)) continue;
            long mask = absorb(page + offset, twin + offset, shift);
            if (mask != 0) at = putLine(target, at, offset / LINE_BYTES, mask, twin + offset, shift);
        }
        boolean changed = at != start;
        if (changed) UnsafeApi.putByte(target, at++, (byte) END);
        out.truncate(before + (int) (at - start));
        return changed;
    }

    /** Reads a diff, and stores it to a live page and its twin. Either may be 0, for none. */
    public static void apply(MessageReader in, int shift, long page, long twin) {
        byte[] source = in.base();
        for (int head = in.getByte(); head != END; head = in.getByte()) {
            if (head > END) throw new MalformedMessageException("a diff names a line outside its page");
            int offset = (head & (LINES - 1)) * LINE_BYTES;
            long mask = (head & FULL) != 0 ? fullMask(shift) : getMask(in, shift);
            long values = in.take(Long.bitCount(mask) << shift);
            if (page != 0) storeLine(source, values, mask, shift, page + offset);
            if (twin != 0) storeLine(source, values, mask, shift, twin + offset);
        }
    }

    /**
     * Takes a newer copy into a page that local threads may be writing: what differs from the twin goes to both. The
     * rest is left alone, and with it every local write that has not been diffed yet.
     */
    public static void merge(byte @Nullable [] source, long copy, int shift, long page, long twin) {
        for (int offset = 0; offset < Pages.BYTES; offset += Long.BYTES) {
            long word = UnsafeApi.getLong(source, copy + offset);
            int changed = changedElements(word ^ UnsafeApi.getLong(twin + offset), shift);
            if (changed == 0) continue;
            UnsafeApi.putLong(twin + offset, word);
            for (; changed != 0; changed &= changed - 1) {
                int element = offset + (Integer.numberOfTrailingZeros(changed) << shift);
                copyElement(source, copy + element, null, page + element, shift);
            }
        }
    }

    private static boolean differs(long line, long twinLine) {
        long difference = 0;
        for (int i = 0; i < LINE_BYTES; i += Long.BYTES) {
            difference |= UnsafeApi.getLong(line + i) ^ UnsafeApi.getLong(twinLine + i);
        }
        return difference != 0;
    }

    /** Reads each word of a line once, for both the mask and the twin. A second read could see a newer store. */
    private static long absorb(long line, long twinLine, int shift) {
        long mask = 0;
        for (int i = 0; i < LINE_BYTES; i += Long.BYTES) {
            long word = UnsafeApi.getLong(line + i);
            mask |= (long) changedElements(word ^ UnsafeApi.getLong(twinLine + i), shift) << (i >> shift);
            UnsafeApi.putLong(twinLine + i, word);
        }
        return mask;
    }

    /** Returns a bit for each element of the word that is not zero. */
    private static int changedElements(long difference, int shift) {
        if (shift == 3) return difference != 0 ? 1 : 0;
        if (shift == 2) return ((int) difference != 0 ? 1 : 0) | ((difference >>> Integer.SIZE) != 0 ? 2 : 0);
        long lowBits = 0x7f7f7f7f7f7f7f7fL;
        long highBitOfEach = (((difference & lowBits) + lowBits) | difference) & ~lowBits;
        return (int) (((highBitOfEach >>> 7) * 0x0102040810204080L) >>> 56);
    }

    private static long putLine(byte[] target, long start, int line, long mask, long values, int shift) {
        long at = start;
        if (mask == fullMask(shift)) {
            UnsafeApi.putByte(target, at++, (byte) (line | FULL));
            copyLine(null, values, target, at);
            return at + LINE_BYTES;
        }
        UnsafeApi.putByte(target, at++, (byte) line);
        UnsafeApi.putLong(target, at, mask);
        at += Long.BYTES >> shift;
        for (long rest = mask; rest != 0; rest &= rest - 1, at += 1L << shift) {
            copyElement(null, values + (Long.numberOfTrailingZeros(rest) << shift), target, at, shift);
        }
        return at;
    }

    private static void storeLine(byte @Nullable [] source, long values, long mask, int shift, long line) {
        if (mask == fullMask(shift)) {
            copyLine(source, values, null, line);
            return;
        }
        long at = values;
        for (long rest = mask; rest != 0; rest &= rest - 1, at += 1L << shift) {
            copyElement(source, at, null, line + (Long.numberOfTrailingZeros(rest) << shift), shift);
        }
    }

    private static long getMask(MessageReader in, int shift) {
        long mask = 0;
        for (int i = 0; i < Long.BYTES >> shift; i++) mask |= (long) in.getByte() << (i * Byte.SIZE);
        return mask;
    }

    private static long fullMask(int shift) {
        return -1L >>> (Long.SIZE - (LINE_BYTES >> shift));
    }

    private static void copyLine(byte @Nullable [] fromBase, long from, byte @Nullable [] toBase, long to) {
        for (int i = 0; i < LINE_BYTES; i += Long.BYTES) {
            UnsafeApi.putLong(toBase, to + i, UnsafeApi.getLong(fromBase, from + i));
        }
    }

    private static void copyElement(
            byte @Nullable [] fromBase, long from, byte @Nullable [] toBase, long to, int shift) {
        ElementType.store(toBase, to, shift, ElementType.load(fromBase, from, shift));
    }
}
