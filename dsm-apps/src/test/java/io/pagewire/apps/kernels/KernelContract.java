package io.pagewire.apps.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.DsmConfig;
import io.pagewire.LocalCluster;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelContext;
import io.pagewire.apps.kernel.KernelRunner;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.PlainContext;
import io.pagewire.apps.kernel.PlainRun;
import io.pagewire.apps.kernel.Suite;
import io.pagewire.apps.kernel.Verification;
import io.pagewire.jvm.SimulatedJob;
import io.pagewire.net.sim.Faults;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** What every kernel must do. Each kernel's test extends this. */
@Timeout(120)
public abstract class KernelContract {
    private static final long SEED = Long.getLong("seed", 1);

    /** Returns a new, prepared kernel that takes some milliseconds, yet shares several pages. */
    protected abstract Kernel small();

    /** Returns ways to make one value of the answer of {@link #small} wrong. */
    protected abstract List<Consumer<Dsm>> corruptions();

    protected static <K extends Kernel> K prepared(K kernel, String... arguments) {
        CommandLine.populateCommand(kernel, arguments).prepare();
        return kernel;
    }

    protected static Outcome run(Kernel kernel, int nodes, int threads) {
        return run(kernel, nodes, threads, Consistency.LAZY_RELEASE);
    }

    /** The nodes share the instance, so this also shows that a run leaves nothing in it. */
    protected static Outcome run(Kernel kernel, int nodes, int threads, Consistency consistency) {
        AtomicReference<Outcome> outcome = new AtomicReference<>();
        LocalCluster.run(nodes, dsm -> runOn(dsm, kernel, threads, consistency, outcome));
        return outcome.get();
    }

    static Stream<Arguments> clusters() {
        return Stream.of(1, 2, 3, 8)
                .flatMap(nodes -> Stream.of(1, 2)
                        .flatMap(threads -> Stream.of(Consistency.values())
                                .map(consistency -> Arguments.of(nodes, threads, consistency))));
    }

    @ParameterizedTest(name = "{0} nodes of {1} threads, {2}")
    @MethodSource("clusters")
    void verifiesAndAgreesWithPlainJava(int nodes, int threads, Consistency consistency) {
        Outcome outcome = run(small(), nodes, threads, consistency);

        assertThat(outcome.verified()).as("%s", outcome).isTrue();
        PlainRun plain = KernelRunner.runPlain(small(), line -> {});
        assertThat(plain.agreesWith(outcome.result()))
                .as("%s against %s", outcome, plain)
                .isTrue();
    }

    static Stream<Arguments> lossyClusters() {
        return Stream.of(
                Arguments.of(2, 1, Consistency.LAZY_RELEASE),
                Arguments.of(3, 2, Consistency.SCOPE),
                Arguments.of(8, 1, Consistency.SCOPE),
                Arguments.of(8, 2, Consistency.LAZY_RELEASE));
    }

    @ParameterizedTest(name = "{0} nodes of {1} threads, {2}")
    @MethodSource("lossyClusters")
    void verifiesWhenATenthOfAllDatagramsIsLost(int nodes, int threads, Consistency consistency) {
        Kernel kernel = small();
        AtomicReference<Outcome> outcome = new AtomicReference<>();
        SimulatedJob.withFaults(SEED, nodes, Faults.NONE.loss(0.1).reordering(0.05))
                .run(
                        DsmConfig.builder(),
                        TimeUnit.HOURS.toNanos(1),
                        dsm -> runOn(dsm, kernel, threads, consistency, outcome));

        assertThat(outcome.get().verified()).as("seed %d: %s", SEED, outcome).isTrue();
    }

    @Test
    void failsVerificationWhenOneValueIsWrong() {
        assertThat(corruptions()).isNotEmpty().allSatisfy(corruption -> {
            Outcome outcome = run(new Corrupted(small(), corruption), 2, 1);
            assertThat(outcome.verified()).as("%s", outcome).isFalse();
        });
    }

    private static void runOn(
            Dsm dsm, Kernel kernel, int threads, Consistency consistency, AtomicReference<Outcome> outcome) {
        KernelRunner.run(kernel, dsm, threads, consistency, line -> {})
                .ifPresent(report -> outcome.set(report.outcome()));
    }

    @Command(name = "corrupted")
    private record Corrupted(Kernel kernel, Consumer<Dsm> corruption) implements Kernel {
        @Override
        public Suite suite() {
            return kernel.suite();
        }

        @Override
        public void prepare() {
            kernel.prepare();
        }

        @Override
        public Verification run(KernelContext context) {
            Verification verification = kernel.run(context);
            return () -> {
                corruption.accept(context.dsm());
                return verification.verify();
            };
        }

        @Override
        public Number runPlain(PlainContext context) {
            return kernel.runPlain(context);
        }
    }
}
