package io.pagewire.apps.kernels.nas;

import java.math.BigInteger;

/** The NAS random numbers straight from their definition, for the tests' own solutions of small problems. */
final class NaiveStream {
    private static final BigInteger MULTIPLIER = BigInteger.valueOf(5).pow(13);
    private static final BigInteger MODULUS = BigInteger.TWO.pow(46);

    private BigInteger state;

    NaiveStream(long seed) {
        state = BigInteger.valueOf(seed);
    }

    double next() {
        state = state.multiply(MULTIPLIER).mod(MODULUS);
        return state.doubleValue() / MODULUS.doubleValue();
    }
}
