package io.pagewire.bench;

import io.pagewire.DsmConfig;
import io.pagewire.bench.figures.Figure;
import io.pagewire.bench.figures.Spread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/** Measures cases, each time in new JVMs, so that none inherits another's compiled code or heap. */
final class Forks {
    /** An iteration always finishes its batch, so this one is hardly more than that. */
    private static final TimeValue SHORTEST = TimeValue.milliseconds(1);

    /**
     * What one fork found.
     *
     * @param cost the median of its iterations, for one unit of work
     * @param notes whose code allocates, if that was asked and any does
     */
    record Measurement(double cost, List<String> notes) {}

    private final boolean quick;
    private final int warmUpSeconds;
    private final int seconds;
    private final List<String> jvmFlags;

    Forks(boolean quick, int warmUpSeconds, int seconds, List<String> jvmFlags) {
        this.quick = quick;
        this.warmUpSeconds = warmUpSeconds;
        this.seconds = seconds;
        this.jvmFlags = jvmFlags;
    }

    Measurement measure(Case chosen, boolean findSites) throws IOException {
        Path log = Files.createTempFile("pagewire-bench", ".log");
        Path sites = Files.createTempFile("pagewire-bench", ".sites");
        try {
            RunResult result = new Runner(options(chosen, log, findSites ? sites.toString() : "")).runSingle();
            double[] costs = result.getAggregatedResult().getIterationResults().stream()
                    .mapToDouble(iteration -> costOf(chosen.figure(), iteration))
                    .toArray();
            return new Measurement(Spread.of(costs).median(), Files.readAllLines(sites));
        } catch (RunnerException e) {
            throw new IOException(chosen.name() + " failed: " + e.getMessage() + "\n" + Files.readString(log), e);
        } finally {
            Files.delete(log);
            Files.delete(sites);
        }
    }

    private Options options(Case chosen, Path log, String sitesFile) {
        List<String> flags = new ArrayList<>(DsmConfig.jvmOptions());
        if (chosen.figure() == Figure.ALLOCATED_BYTES) flags.addAll(AllocationSites.JVM_FLAGS);
        flags.addAll(jvmFlags);
        // Waiting does not get faster with practice, and one wait is long enough to measure.
        boolean once = quick || chosen.figure() == Figure.CORE_SHARE;
        return new OptionsBuilder()
                .include(Leader.class.getName())
                .param("name", chosen.name())
                .param("quick", "" + quick)
                .param("sitesFile", sitesFile)
                .forks(1)
                .jvmArgs(flags.toArray(String[]::new))
                .warmupIterations(once ? 0 : warmUpSeconds)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(once ? 1 : seconds)
                .measurementTime(once ? SHORTEST : TimeValue.seconds(1))
                .syncIterations(false)
                .shouldFailOnError(true)
                .output(log.toString())
                .build();
    }

    private static double costOf(Figure figure, IterationResult iteration) {
        double spent = figure.isTime()
                ? iteration.getPrimaryResult().getScore() * total(iteration, "batches")
                : total(iteration, "used");
        return spent / total(iteration, "units");
    }

    private static double total(IterationResult iteration, String name) {
        return Objects.requireNonNull(iteration.getSecondaryResults().get(name), name)
                .getScore();
    }
}
