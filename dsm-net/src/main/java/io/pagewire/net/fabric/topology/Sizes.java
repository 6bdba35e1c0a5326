package io.pagewire.net.fabric.topology;

/** Whole-number arithmetic for sizing shapes. */
final class Sizes {
    private Sizes() {}

    /** A power, or {@link Integer#MAX_VALUE} if it is larger. */
    static int power(int base, int exponent) {
        return (int) Math.pow(base, exponent);
    }

    /** The least base whose power reaches a count. */
    static int root(int count, int exponent) {
        int base = 1;
        while (power(base, exponent) < count) base++;
        return base;
    }

    /** The least exponent whose power reaches a count. */
    static int digits(int count, int base) {
        int exponent = 0;
        while (power(base, exponent) < count) exponent++;
        return exponent;
    }

    static int divideUp(int count, int by) {
        return (count - 1) / by + 1;
    }
}
