package io.pagewire.apps.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.pagewire.Consistency;
import io.pagewire.LocalCluster;
import io.pagewire.SharedLongArray;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Kernels;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class RepetitionsTest {
    @Test
    void everyRunOfAKernelStartsAfresh() {
        Kernel tsp = CommandLine.populateCommand(Kernels.named("tsp").orElseThrow(), "--cities=12");
        tsp.prepare();
        Repetitions repetitions = new Repetitions(2, 3);
        List<Measurement> measurements = new CopyOnWriteArrayList<>();

        LocalCluster.run(
                2,
                dsm -> repetitions
                        .measure(tsp, dsm, 2, Consistency.SCOPE, line -> {})
                        .ifPresent(measurements::add));

        Measurement plain = repetitions.measurePlain(tsp, line -> {});
        assertThat(plain.costs()).hasSize(3);
        assertThat(measurements).singleElement().satisfies(run -> {
            assertThat(run.costs()).hasSize(3).allMatch(cost -> cost.messages() > 0);
            assertThat(run.isRightBeside(plain)).isTrue();
        });
    }

    @Test
    void aRunHasNamesOfItsOwnAndGivesItsArraysBack() {
        LocalCluster.run(1, dsm -> {
            FreshNames first = new FreshNames(dsm, 1);
            SharedLongArray array = first.view().longArray("a", 1);
            first.view().atomicLong("n").set(5);
            first.freeArrays();

            assertThat(new FreshNames(dsm, 2).view().atomicLong("n").get()).isZero();
            assertThatIllegalStateException().isThrownBy(() -> array.get(0));
        });
    }
}
