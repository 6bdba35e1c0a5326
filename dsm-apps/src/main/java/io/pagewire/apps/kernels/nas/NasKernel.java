package io.pagewire.apps.kernels.nas;

import io.pagewire.apps.kernel.Kernel;
import io.pagewire.apps.kernel.Outcome;
import io.pagewire.apps.kernel.Suite;
import java.util.function.Function;
import picocli.CommandLine.Option;

/**
 * A kernel whose only input is a problem class.
 *
 * @param <P> the sizes of a problem, with the answer that it must have
 */
abstract class NasKernel<P> implements Kernel {
    @Option(
            names = "--class",
            paramLabel = "CLASS",
            description = "The problem's size: ${COMPLETION-CANDIDATES} (default: ${DEFAULT-VALUE}).")
    private ProblemClass problemClass;

    private final Function<ProblemClass, P> problems;

    NasKernel(ProblemClass defaultClass, Function<ProblemClass, P> problems) {
        problemClass = defaultClass;
        this.problems = problems;
    }

    @Override
    public Suite suite() {
        return Suite.NAS;
    }

    @Override
    public void prepare() {
        // The parser has checked the class, and the largest needs less than 200 MB.
    }

    P problem() {
        return problems.apply(problemClass);
    }

    Outcome outcome(boolean verified, Number result) {
        return new Outcome(verified, result).with("class", problemClass.name());
    }

    /** Tells whether the relative error is within a tolerance, which it never is for NaN. */
    static boolean isClose(double value, double expected, double tolerance) {
        return Math.abs(value - expected) <= tolerance * Math.abs(expected);
    }
}
