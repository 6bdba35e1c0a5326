package io.pagewire.apps.cli;

import io.pagewire.Dsm;
import io.pagewire.apps.bench.Measurement;
import io.pagewire.apps.bench.Repetitions;
import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.node.JobFolder;
import io.pagewire.apps.program.ClassPath;
import io.pagewire.apps.program.JavaProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The program that {@code dsm bench} has the launcher run. */
final class BenchNode {
    private BenchNode() {}

    /** Returns the program that repeats a kernel, or its plain Java version, and leaves a {@link Measurement}. */
    static JavaProgram of(KernelCall call, Repetitions repetitions, boolean isPlain) {
        List<String> arguments = new ArrayList<>(List.of(
                Integer.toString(repetitions.warmUp()),
                Integer.toString(repetitions.measured()),
                Boolean.toString(isPlain)));
        arguments.addAll(call.encode());
        return JavaProgram.ofClass(BenchNode.class.getName(), ClassPath.EMPTY, arguments);
    }

    public static void main(String[] args) {
        Repetitions repetitions = new Repetitions(Integer.parseInt(args[0]), Integer.parseInt(args[1]));
        KernelCall call = KernelCall.decode(List.of(args).subList(3, args.length));
        Kernel kernel = call.prepare("bench").orElseThrow();
        Optional<Measurement> measurement;
        if (Boolean.parseBoolean(args[2])) {
            measurement = Optional.of(repetitions.measurePlain(kernel, System.err::println));
        } else {
            try (Dsm dsm = Dsm.join()) {
                measurement = repetitions.measure(kernel, dsm, call.threads(), call.consistency(), System.err::println);
            }
        }
        measurement.map(Measurement::toJson).ifPresent(JobFolder.ofThisNode()::putResult);
    }
}
