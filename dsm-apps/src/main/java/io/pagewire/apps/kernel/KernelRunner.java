package io.pagewire.apps.kernel;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

/** Takes one node through a kernel. */
public final class KernelRunner {
    private KernelRunner() {}

    /**
     * Runs a prepared kernel. Every node calls this; rank 0 verifies the answer and alone gets the report.
     *
     * @param progressLines where rank 0 writes its progress
     */
    public static Optional<Report> run(
            Kernel kernel, Dsm dsm, int threads, Consistency consistency, Consumer<String> progressLines) {
        String name = kernel.getClass().getAnnotation(Command.class).name();
        Progress progress = new Progress(System::nanoTime, line -> progressLines.accept(name + " " + line));
        KernelContext context = new KernelContext(dsm, threads, consistency, progress);
        Verification verification = kernel.run(context);
        Cost cost = context.cost().overCluster(dsm);
        if (dsm.rank() != 0) return Optional.empty();
        return Optional.of(new Report(name, dsm.size(), threads, verification.verify(), cost));
    }
}
