package io.pagewire.lock;

import io.pagewire.wire.Name;
import org.jspecify.annotations.Nullable;

/**
 * The name of one of a row of locks, such as {@code molecule.17}.
 *
 * @param number the last run of digits in the name
 */
record Numbered(String prefix, int number, String suffix) {
    private static final int MAX_DIGITS = 9;

    /** Splits a name, unless counting on from its number would not give names like it. */
    static @Nullable Numbered parse(String name) {
        int end = name.length();
        while (end > 0 && !isDigit(name.charAt(end - 1))) end--;
        int start = end;
        while (start > 0 && isDigit(name.charAt(start - 1))) start--;
        int digits = end - start;
        boolean isPadded = digits > 1 && name.charAt(start) == '0';
        // A character takes up to three bytes, and the number may grow.
        if (digits == 0 || digits > MAX_DIGITS || isPadded || name.length() > Name.MAX_BYTES / 4) return null;
        return new Numbered(name.substring(0, start), Integer.parseInt(name, start, end, 10), name.substring(end));
    }

    /** Returns a hash that all locks of this row share. A collision costs only time. */
    int row() {
        return 31 * prefix.hashCode() + suffix.hashCode();
    }

    Name sibling(int otherNumber) {
        return Name.of(prefix + otherNumber + suffix);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
