package io.pagewire.apps.cli;

import io.pagewire.apps.bench.Comparison;
import io.pagewire.apps.bench.Measurement;
import io.pagewire.apps.bench.Repetitions;
import io.pagewire.apps.bench.Setup;
import io.pagewire.apps.launch.Launcher;
import io.pagewire.apps.launch.Launcher.Output;
import io.pagewire.apps.program.JavaProgram;
import java.util.List;
import java.util.concurrent.CancellationException;

/** JVMs on this machine. */
record RealTestbed(List<String> jvmOptions, Repetitions runs) implements Testbed {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    @Override
    public Comparison newComparison() {
        return new Comparison(CORES);
    }

    @Override
    public Measurement measurePlain(KernelCall call) throws InterruptedException {
        return launch(1, BenchNode.of(call, runs, true));
    }

    @Override
    public Measurement measure(KernelCall call, int nodes) throws InterruptedException {
        return launch(nodes, BenchNode.of(call, runs, false));
    }

    private Measurement launch(int nodes, JavaProgram program) throws InterruptedException {
        return new Launcher(nodes, jvmOptions, program, Output.NONE)
                .run()
                .map(Measurement::fromJson)
                .orElseThrow(CancellationException::new);
    }

    @Override
    public List<String> notes(List<Setup> setups, Comparison comparison) {
        if (setups.stream().noneMatch(comparison::isOversubscribed)) return List.of();
        return List.of("The oversubscribed rows have more nodes or threads than this machine has cores (" + CORES
                + "), so they show overhead, not scaling.");
    }
}
