package io.pagewire.apps.kernels.splash.radix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.Dsm;
import io.pagewire.SharedIntArray;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelRunner;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RadixTest extends KernelContract {
    private static Radix radix(int size, int radix, int bound) {
        return prepared(new Radix(), "--size=" + size, "--radix=" + radix, "--bound=" + bound);
    }

    @Override
    protected Kernel small() {
        return radix(10_000, 64, 1 << 18);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                // Still sorted, but a key is lost.
                onAnswer(keys -> keys.set(1, keys.get(0))),
                // Still sorted, and with the same sum.
                onAnswer(keys -> {
                    keys.getAndAdd(0, -1);
                    keys.getAndAdd(9999, 1);
                }),
                // Still a permutation.
                onAnswer(keys -> {
                    int first = keys.get(0);
                    keys.set(0, keys.get(1));
                    keys.set(1, first);
                }));
    }

    private static Consumer<Dsm> onAnswer(Consumer<SharedIntArray> change) {
        return dsm -> change.accept(dsm.intArray("radix.odd"));
    }

    @ParameterizedTest(name = "{0} keys below {2}, radix {1}, {3} nodes of {4} threads")
    @CsvSource({
        "1, 1024, 1000, 3, 2",
        "5, 2, 100, 7, 1",
        "999, 16, 1, 2, 1",
        "5000, 4, 3, 5, 3",
        "70001, 65536, 2147483647, 2, 1",
        "600001, 1024, 2147483647, 2, 1"
    })
    void sortsAsTheJdkDoes(int size, int radix, int bound, int nodes, int threads) {
        int[] expected = new Keys(size, bound).get(0, size);
        Arrays.sort(expected);

        Outcome outcome = run(radix(size, radix, bound), nodes, threads);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        assertThat(outcome.result()).isEqualTo(Arrays.hashCode(expected));
        assertThat(KernelRunner.runPlain(radix(size, radix, bound), line -> {}).result())
                .isEqualTo(outcome.result());
    }

    @ParameterizedTest
    @CsvSource({"0, 2, 9, --size is 0", "9, 1, 9, --radix is 1", "9, 10, 9, power of 2", "9, 2, 0, --bound is 0"})
    void refusesBadOptions(int size, int radix, int bound, String message) {
        assertThatThrownBy(() -> radix(size, radix, bound))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
