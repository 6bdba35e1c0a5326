package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.simulate.Console;
import io.pagewire.apps.simulate.KernelSimulator;
import io.pagewire.apps.simulate.Model;
import io.pagewire.apps.simulate.ProgramSimulator;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code dsm simulate}. */
@Command(name = "simulate", description = "Runs a job on a modelled machine, in virtual time and in this JVM.")
final class SimulateCommand implements Subcommand.OfKernels {
    @Option(
            names = {"-n", "--nodes"},
            paramLabel = "N",
            description = "The number of modelled nodes (default: ${DEFAULT-VALUE}).")
    private int nodes = 1;

    @Mixin
    private ModelOptions options = new ModelOptions();

    @Mixin
    private Target target = new Target();

    @Override
    public void execute() throws InterruptedException {
        Model model = options.model(nodes);
        if (target.isKernel()) {
            KernelCall call = target.kernel();
            KernelSimulator simulator = new KernelSimulator(model, Console.standard());
            Optional<Kernel> kernel = call.prepare("simulate", simulator.loader());
            if (kernel.isEmpty()) return;
            simulator.warmUp(kernel.get(), nodes, call.threads(), call.consistency(), call.warmUp());
            call.show(simulator.run(kernel.get(), nodes, call.threads(), call.consistency()), System.out::print);
        } else {
            long ns = ProgramSimulator.run(target.program(), model, nodes, Console.standard());
            System.err.printf(Locale.ROOT, "dsm: %.6f seconds, %s%n", ns / 1e9, model.describe(nodes));
        }
    }
}
