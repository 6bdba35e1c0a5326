package io.pagewire.apps.kernels.treadmarks.quicksort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pagewire.Dsm;
import io.pagewire.SharedIntArray;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernels.KernelContract;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuicksortTest extends KernelContract {
    private static Quicksort quicksort(int size, int threshold) {
        return prepared(new Quicksort(), "--size=" + size, "--threshold=" + threshold);
    }

    @Override
    protected Kernel small() {
        return quicksort(30_000, 100);
    }

    @Override
    protected List<Consumer<Dsm>> corruptions() {
        return List.of(
                dsm -> {
                    // The keys stay in order, but one of them is lost.
                    SharedIntArray keys = dsm.intArray("quicksort.keys");
                    keys.set(12_345, keys.get(12_346));
                },
                dsm -> dsm.intArray("quicksort.keys").set(29_999, 0));
    }

    @ParameterizedTest(name = "{0} keys, threshold {1}, {2} nodes of {3} threads")
    @CsvSource({"1, 1, 3, 2", "2, 1, 2, 1", "3, 1, 8, 1", "1024, 1024, 2, 2", "2000, 1, 5, 3", "500000, 1024, 3, 1"})
    void givesTheSameAnswerHoweverThePartsAreShared(int size, int threshold, int nodes, int threads) {
        Outcome outcome = run(quicksort(size, threshold), nodes, threads);

        assertThat(outcome.verified()).isTrue();
        assertThat(outcome).isEqualTo(run(quicksort(size, 64), 1, 1));
    }

    @Test
    void partitionsKeysThatRepeat() {
        SplittableRandom random = new SplittableRandom(1);
        for (int length = 1; length <= 40; length++) {
            int[] keys = random.ints(length, 0, 5).toArray();
            int[] sorted = Arrays.stream(keys).sorted().toArray();

            int pivot = Partition.of(keys, 0, length);

            assertThat(keys).containsExactlyInAnyOrder(sorted);
            for (int i = 0; i < length; i++) assertThat(keys[i] < keys[pivot]).isEqualTo(i < pivot);
        }
    }

    @Test
    void bubbleSortGivesTheSameAnswer() {
        Kernel bubbling = prepared(new Quicksort(), "--size=30000", "--threshold=100", "--local-sort=BUBBLE");

        assertThat(run(bubbling, 3, 1)).isEqualTo(run(small(), 1, 1));
    }

    @Test
    void refusesOptionsOutOfRange() {
        assertThatThrownBy(() -> quicksort(0, 1)).hasMessageContaining("--size is 0");
        assertThatThrownBy(() -> quicksort(9, 0)).hasMessageContaining("--threshold is 0");
    }
}
