package io.pagewire.apps.kernels.splash.radix;

import com.google.auto.service.AutoService;
import io.pagewire.Dsm;
import io.pagewire.SharedIntArray;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Radix sort, from the lowest digit up.
 *
 * <p>Each thread owns a slice of the keys. For each digit it moves them to their places in a second array, so every
 * thread writes all over that array, and many pages have several writers.
 */
@AutoService(Kernel.class)
@Command(name = "radix", description = "Sorts integers digit by digit.")
public final class Radix implements Kernel {
    private static final int MAX_SIZE = 1 << 30;
    private static final int MAX_RADIX = 1 << 16;
    private static final int CHUNK = 1 << 16;

    @Option(names = "--size", paramLabel = "N", description = "Keys to sort (default: ${DEFAULT-VALUE}).")
    private int size = 1 << 25;

    @Option(
            names = "--radix",
            paramLabel = "N",
            description = "Values of a digit, a power of 2 (default: ${DEFAULT-VALUE}).")
    private int radix = 1024;

    @Option(names = "--bound", paramLabel = "N", description = "What every key is below (default: ${DEFAULT-VALUE}).")
    private int bound = 1 << 30;

    @Override
    public Suite suite() {
        return Suite.SPLASH;
    }

    @Override
    public void prepare() {
        Inputs.requireRange("--size", size, 1, MAX_SIZE);
        Inputs.requireRange("--radix", radix, 2, MAX_RADIX);
        if (Integer.bitCount(radix) != 1) {
            throw new BadInputException("--radix is " + radix + ", but must be a power of 2");
        }
        Inputs.requireRange("--bound", bound, 1, Integer.MAX_VALUE);
        // Two arrays, and of the one that is being written, other nodes' copies and their twins.
        Inputs.requireMemory("--size " + size, 4.0 * Integer.BYTES * size);
    }

    @Override
    public Verification run(KernelContext context) {
        Dsm dsm = context.dsm();
        SharedIntArray[] arrays = {dsm.intArray("radix.even", size), dsm.intArray("radix.odd", size)};
        context.parallel(worker -> input().fill(worker, arrays[0], arrays[1]));
        List<Digit> digits = digits();
        context.timed(worker -> {
            Distribution distribution = new Distribution(dsm, "radix.counts", worker, size, radix);
            for (int pass = 0; pass < digits.size(); pass++) {
                distribution.distribute(digits.get(pass), arrays[pass % 2], arrays[1 - pass % 2]);
                context.progress("digit", pass + 1, digits().size());
            }
        });
        return () -> verify(arrays[digits.size() % 2]);
    }

    @Override
    public Number runPlain(PlainContext context) {
        int[][] arrays = {input().get(0, size), new int[size]};
        List<Digit> digits = digits();
        context.timed(() -> {
            for (int pass = 0; pass < digits.size(); pass++) {
                digits.get(pass).distribute(arrays[pass % 2], arrays[1 - pass % 2]);
                context.progress("digit", pass + 1, digits().size());
            }
        });
        return Arrays.hashCode(arrays[digits.size() % 2]);
    }

    /** The keys are a permutation of the input if their fingerprints have the same sum, which needs no second sort. */
    private Outcome verify(SharedIntArray answer) {
        boolean sorted = true;
        int previous = 0;
        long imbalance = 0;
        int hashCode = 1;
        int[] keys = new int[CHUNK];
        for (int from = 0; from < size; from += CHUNK) {
            int[] original = input().get(from, Math.min(CHUNK, size - from));
            answer.get(from, keys, 0, original.length);
            for (int i = 0; i < original.length; i++) {
                sorted &= previous <= keys[i];
                previous = keys[i];
                imbalance += fingerprint(keys[i]) - fingerprint(original[i]);
                hashCode = 31 * hashCode + keys[i];
            }
        }
        return new Outcome(sorted && imbalance == 0, hashCode)
                .with("sorted", sorted)
                .with("permutation", imbalance == 0)
                .with("size", size)
                .with("passes", digits().size());
    }

    /** No two keys have the same, so one wrong key always shows. Several cancel only by a 64-bit coincidence. */
    private static long fingerprint(int key) {
        return new SplittableRandom(key).nextLong();
    }

    private Keys input() {
        return new Keys(size, bound);
    }

    private List<Digit> digits() {
        int width = Integer.numberOfTrailingZeros(radix);
        return IntStream.iterate(0, shift -> shift < input().bits(), shift -> shift + width)
                .mapToObj(shift -> new Digit(shift, radix))
                .toList();
    }
}
