package io.pagewire.memory;

import io.pagewire.Reduction;
import java.util.Locale;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** The types that an array can hold. Code that serves them all handles an element as its bits, in a {@code long}. */
public enum ElementType {
    DOUBLE(3, double[].class),
    FLOAT(2, float[].class),
    LONG(3, long[].class),
    INT(2, int[].class),
    BYTE(0, byte[].class);

    private final int shift;
    private final long heapBaseOffset;

    ElementType(int shift, Class<?> heapArray) {
        this.shift = shift;
        this.heapBaseOffset = UnsafeApi.arrayBaseOffset(heapArray);
    }

    /** Loads an element in one piece, extending its sign. */
    public static long load(byte @Nullable [] base, long address, int shift) {
        if (shift == 3) return UnsafeApi.getLong(base, address);
        return shift == 2 ? UnsafeApi.getInt(base, address) : UnsafeApi.getByte(base, address);
    }

    public static void store(byte @Nullable [] base, long address, int shift, long bits) {
        if (shift == 3) {
            UnsafeApi.putLong(base, address, bits);
        } else if (shift == 2) {
            UnsafeApi.putInt(base, address, (int) bits);
        } else {
            UnsafeApi.putByte(base, address, (byte) bits);
        }
    }

    /** Returns the binary logarithm of the element's size. */
    public int shift() {
        return shift;
    }

    /** Returns the unsafe offset of an element of a Java array. */
    public long heapOffset(int index) {
        return heapBaseOffset + ((long) index << shift);
    }

    /** Returns whether a reduction gives the same bits however it is bracketed. */
    public boolean isAssociative(Reduction reduction) {
        return reduction != Reduction.SUM || (this != DOUBLE && this != FLOAT);
    }

    /** Compares rather than switches, so that a loop over an array looks nothing up. */
    public long combine(Reduction reduction, long left, long right) {
        if (this == DOUBLE) {
            return Double.doubleToRawLongBits(
                    combine(reduction, Double.longBitsToDouble(left), Double.longBitsToDouble(right)));
        }
        if (this == FLOAT) {
            // A double is wide enough that rounding twice gives the float sum.
            return Float.floatToRawIntBits(
                    (float) combine(reduction, Float.intBitsToFloat((int) left), Float.intBitsToFloat((int) right)));
        }
        if (reduction == Reduction.SUM) return left + right;
        return reduction == Reduction.MIN ? Math.min(left, right) : Math.max(left, right);
    }

    /** Returns an array's type as Java writes it, such as {@code double[100]}. */
    public String describe(long length) {
        return this + "[" + length + "]";
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static double combine(Reduction reduction, double left, double right) {
        if (reduction == Reduction.SUM) return left + right;
        return reduction == Reduction.MIN ? Math.min(left, right) : Math.max(left, right);
    }
}
