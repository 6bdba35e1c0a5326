package io.pagewire.apps.simulate;

import io.pagewire.Consistency;
import io.pagewire.Dsm;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.KernelRunner;
import io.pagewire.apps.kernel.PlainRun;
import io.pagewire.apps.kernel.RandomStream;
import io.pagewire.apps.kernel.Report;
import io.pagewire.apps.meter.MeteredCode;
import io.pagewire.apps.program.ProgramLoader;
import io.pagewire.net.sim.ComputeClock;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.DoubleAdder;

/** Runs kernels on a modelled machine. They keep no state in statics, so all nodes share one copy of their classes. */
public final class KernelSimulator {
    private final Model model;
    private final Console console;
    private final ClassLoader loader;

    public KernelSimulator(Model model, Console console) {
        this(
                model,
                console.errorsOnly(),
                new MeteredCode(Kernel.class.getClassLoader(), KernelSimulator::classFile, model.extras()).newLoader());
        if (model.isMeasured()) ForegroundCompilation.begin();
    }

    private KernelSimulator(Model model, Console console, ClassLoader loader) {
        this.model = model;
        this.console = console;
        this.loader = loader;
    }

    /** Returns a simulator for the same kernels. */
    public KernelSimulator withSeed(long seed) {
        return new KernelSimulator(new Model(model.profile(), model.compute(), seed), console, loader);
    }

    private static Optional<byte[]> classFile(String name) {
        boolean computes = name.startsWith("io.pagewire.apps.kernels.") || name.equals(RandomStream.class.getName());
        return computes ? ProgramLoader.classFile(Kernel.class.getClassLoader(), name) : Optional.empty();
    }

    /** Returns the loader from which the kernels must come. */
    public ClassLoader loader() {
        return loader;
    }

    /** Runs a prepared kernel. Where compute is measured, a first run only warms its code up. */
    public Report run(Kernel kernel, int nodes, int threads, Consistency consistency) throws InterruptedException {
        if (model.isMeasured()) runOnce(kernel, nodes, threads, consistency);
        return runOnce(kernel, nodes, threads, consistency).modelled(model.fields(nodes));
    }

    /** Makes the warm-up of the next {@link #run} so many runs, if that is more. Counted compute needs none. */
    public void warmUp(Kernel kernel, int nodes, int threads, Consistency consistency, int runs)
            throws InterruptedException {
        for (int run = 1; run < runs && model.isMeasured(); run++) runOnce(kernel, nodes, threads, consistency);
    }

    private Report runOnce(Kernel kernel, int nodes, int threads, Consistency consistency) throws InterruptedException {
        CompletableFuture<Report> report = new CompletableFuture<>();
        new ModelledRun(model, nodes, console).run(rank -> {
            try (Dsm dsm = Dsm.join()) {
                KernelRunner.runSilently(kernel, dsm, threads, consistency).ifPresent(report::complete);
            }
        });
        return report.join();
    }

    /** Runs a prepared kernel's plain Java version on one modelled processor, after the same warm-up. */
    public PlainRun runPlain(Kernel kernel) {
        if (model.isMeasured()) KernelRunner.runPlainSilently(kernel, System::nanoTime);
        ComputeClock clock = model.compute().newClock();
        DoubleAdder elapsedNs = new DoubleAdder();
        clock.start();
        return KernelRunner.runPlainSilently(kernel, () -> {
            elapsedNs.add(clock.stop());
            clock.start();
            return elapsedNs.longValue();
        });
    }
}
