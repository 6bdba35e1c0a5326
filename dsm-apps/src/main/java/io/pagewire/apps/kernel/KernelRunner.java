package io.pagewire.apps.kernel;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.net.fabric.live.Timing;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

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
        return run(kernel, new KernelContext(dsm, threads, consistency, progress(kernel, progressLines)));
    }

    /** Like {@link #run}, but never asks for progress, which would make the work done depend on real time. */
    public static Optional<Report> runSilently(Kernel kernel, Dsm dsm, int threads, Consistency consistency) {
        return run(kernel, new KernelContext(dsm, threads, consistency, ProgressSink.NONE));
    }

    private static Optional<Report> run(Kernel kernel, KernelContext context) {
        Dsm dsm = context.dsm();
        Verification verification = kernel.run(context);
        Cost cost = context.cost().overCluster(dsm);
        Optional<Timing> timing = context.timingOverCluster();
        if (dsm.rank() != 0) return Optional.empty();
        Report report = new Report(kernel.name(), dsm.size(), context.threads(), verification.verify(), cost);
        return Optional.of(
                timing.map(live -> report.modelled(live.fields(cost.seconds()))).orElse(report));
    }

    /** Like {@link #run}, but leaves the answer unchecked. When it returns, no node needs the kernel's arrays. */
    public static Cost runUnverified(
            Kernel kernel, Dsm dsm, int threads, Consistency consistency, Consumer<String> progressLines) {
        KernelContext context = new KernelContext(dsm, threads, consistency, progress(kernel, progressLines));
        kernel.run(context);
        return context.cost().overCluster(dsm);
    }

    /** Runs the plain Java version of a prepared kernel. */
    public static PlainRun runPlain(Kernel kernel, Consumer<String> progressLines) {
        return runPlain(kernel, new PlainContext(progress(kernel, progressLines), System::nanoTime));
    }

    /** Like {@link #runPlain}, without progress and on another clock. */
    public static PlainRun runPlainSilently(Kernel kernel, LongSupplier clockNs) {
        return runPlain(kernel, new PlainContext(ProgressSink.NONE, clockNs));
    }

    private static PlainRun runPlain(Kernel kernel, PlainContext context) {
        Number result = kernel.runPlain(context);
        return new PlainRun(result, context.cost());
    }

    private static ProgressSink progress(Kernel kernel, Consumer<String> lines) {
        return new Progress(System::nanoTime, line -> lines.accept(kernel.name() + " " + line))::offer;
    }
}
