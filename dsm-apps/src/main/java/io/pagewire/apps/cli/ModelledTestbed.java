package io.pagewire.apps.cli;

import io.pagewire.apps.bench.Comparison;
import io.pagewire.apps.bench.Measurement;
import io.pagewire.apps.bench.Setup;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.PlainRun;
import io.pagewire.apps.kernel.Report;
import io.pagewire.apps.simulate.Console;
import io.pagewire.apps.simulate.KernelSimulator;
import io.pagewire.apps.simulate.Model;
import java.util.ArrayList;
import java.util.List;

/** A modelled machine. Each repetition has the next seed, since the same one would give the same time. */
final class ModelledTestbed implements Testbed {
    private final Model model;
    private final int repetitions;
    private final KernelSimulator simulator;

    ModelledTestbed(Model model, int repetitions) {
        this.model = model;
        this.repetitions = repetitions;
        simulator = new KernelSimulator(model, Console.standard());
    }

    @Override
    public Comparison newComparison() {
        return new Comparison(model);
    }

    @Override
    public Measurement measurePlain(KernelCall call) {
        PlainRun run = simulator.runPlain(prepared(call));
        return new Measurement(true, run.result().doubleValue(), List.of(run.cost()));
    }

    @Override
    public Measurement measure(KernelCall call, int nodes) throws InterruptedException {
        Kernel kernel = prepared(call);
        List<Report> reports = new ArrayList<>();
        for (int run = 0; run < repetitions; run++) {
            reports.add(simulator.withSeed(model.seed() + run).run(kernel, nodes, call.threads(), call.consistency()));
        }
        return new Measurement(
                reports.stream().allMatch(report -> report.outcome().verified()),
                reports.get(0).outcome().result().doubleValue(),
                reports.stream().map(Report::cost).toList());
    }

    private Kernel prepared(KernelCall call) {
        return call.prepare("bench", simulator.loader()).orElseThrow();
    }

    @Override
    public List<String> notes(List<Setup> setups, Comparison comparison) {
        int mostNodes = setups.stream().mapToInt(Setup::nodes).max().orElse(1);
        return List.of("All times are " + model.describe(mostNodes) + ".");
    }
}
