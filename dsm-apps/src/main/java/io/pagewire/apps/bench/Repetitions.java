package io.pagewire.apps.bench;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.apps.kernel.Cost;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelRunner;
import io.pagewire.apps.kernel.PlainRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * How often a kernel runs in one set of JVMs.
 *
 * @param warmUp the runs that come first and do not count
 * @param measured the runs that count, at least one
 */
public record Repetitions(int warmUp, int measured) {
    /** The most of either. */
    public static final int MAX_RUNS = 1000;

    /** Every node calls this. Rank 0 verifies the last run, and alone gets the measurement. */
    public Optional<Measurement> measure(
            Kernel kernel, Dsm dsm, int threads, Consistency consistency, Consumer<String> progress) {
        List<Cost> costs = runAllButLast(kernel, dsm, threads, consistency, progress);
        return KernelRunner.run(kernel, dsm, threads, consistency, progress).map(last -> {
            costs.add(last.cost());
            return measurement(last.outcome().verified(), last.outcome().result(), costs);
        });
    }

    /** Every node calls this. The runs leave all of the kernel's own names unused. */
    public List<Cost> runAllButLast(
            Kernel kernel, Dsm dsm, int threads, Consistency consistency, Consumer<String> progress) {
        List<Cost> costs = new ArrayList<>();
        for (int run = 1; run < warmUp + measured; run++) {
            FreshNames names = new FreshNames(dsm, run);
            costs.add(KernelRunner.runUnverified(kernel, names.view(), threads, consistency, progress));
            names.freeArrays();
            collectGarbage();
        }
        return costs;
    }

    /** Runs the plain Java version. */
    public Measurement measurePlain(Kernel kernel, Consumer<String> progress) {
        List<Cost> costs = new ArrayList<>();
        Number result = 0;
        for (int run = 0; run < warmUp + measured; run++) {
            PlainRun plain = KernelRunner.runPlain(kernel, progress);
            costs.add(plain.cost());
            result = plain.result();
            collectGarbage();
        }
        return measurement(true, result, costs);
    }

    private Measurement measurement(boolean verified, Number result, List<Cost> costs) {
        return new Measurement(verified, result.doubleValue(), List.copyOf(costs.subList(warmUp, costs.size())));
    }

    /** One run should not pay for the garbage of the last. */
    private static void collectGarbage() {
        System.gc();
    }
}
