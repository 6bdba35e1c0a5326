package io.pagewire.bench.workloads;

import static io.pagewire.bench.workloads.Checks.expect;

import io.pagewire.ByteSpan;
import io.pagewire.DoubleSpan;
import io.pagewire.Dsm;
import io.pagewire.FloatSpan;
import io.pagewire.IntSpan;
import io.pagewire.LongSpan;

/**
 * Runs span loops on all five array types until they are compiled. Code that the types share then has a mixed profile,
 * as it has in a real program.
 */
final class EveryType {
    private static final int LENGTH = 100;
    private static final int PASSES = 50_000;

    private EveryType() {}

    static void exercise(Seat seat) {
        Dsm dsm = seat.dsm();
        int passes = seat.scaled(PASSES);
        for (int pass = 1; pass <= passes; pass++) {
            try (ByteSpan bytes = dsm.byteArray("bytes", LENGTH).write(0, LENGTH);
                    IntSpan ints = dsm.intArray("ints", LENGTH).write(0, LENGTH);
                    LongSpan longs = dsm.longArray("longs", LENGTH).write(0, LENGTH);
                    FloatSpan floats = dsm.floatArray("floats", LENGTH).write(0, LENGTH);
                    DoubleSpan doubles = dsm.doubleArray("doubles", LENGTH).write(0, LENGTH)) {
                for (int i = 0; i < LENGTH; i++) bytes.set(i, (byte) (pass + i));
                for (int i = 0; i < LENGTH; i++) ints.set(i, bytes.get(i));
                for (int i = 0; i < LENGTH; i++) longs.set(i, ints.get(i));
                for (int i = 0; i < LENGTH; i++) floats.set(i, (float) longs.get(i));
                for (int i = 0; i < LENGTH; i++) doubles.set(i, floats.get(i));
                for (int i = 0; i < LENGTH; i++) expect("a copied value", (long) doubles.get(i), (byte) (pass + i));
            }
        }
    }
}
