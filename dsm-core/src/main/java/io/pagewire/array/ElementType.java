package io.pagewire.array;

import java.util.Locale;
import org.agrona.UnsafeApi;

/** The types that an array can hold. */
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

    /** Returns the binary logarithm of the element's size. */
    public int shift() {
        return shift;
    }

    long heapBaseOffset() {
        return heapBaseOffset;
    }

    /** Returns an array's type as Java writes it, such as {@code double[100]}. */
    public String describe(long length) {
        return name().toLowerCase(Locale.ROOT) + "[" + length + "]";
    }
}
