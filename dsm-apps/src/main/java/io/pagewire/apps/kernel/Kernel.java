package io.pagewire.apps.kernel;

import picocli.CommandLine.Command;

/**
 * A parallel program that the {@code dsm} command runs by name.
 *
 * <p>A kernel is one class. {@code @AutoService(Kernel.class)} registers it, picocli's {@code @Command} gives its name
 * and description, and {@code @Option} or {@code @Parameters} fields are its input. Each node has an instance of its
 * own, which may run several times.
 */
public interface Kernel {
    /** Returns the name that the user types. */
    default String name() {
        return getClass().getAnnotation(Command.class).name();
    }

    /** Returns one sentence on what the kernel does. */
    default String description() {
        return String.join(" ", getClass().getAnnotation(Command.class).description());
    }

    /** Returns the suite that the kernel comes from. */
    Suite suite();

    /**
     * Checks the options and reads the input. The launcher calls this before it starts any process, and each node calls
     * it again before it joins.
     *
     * @throws BadInputException if the kernel cannot run on this input
     */
    void prepare();

    /** Computes, on every node, and returns the check of the answer, which only rank 0 runs. */
    Verification run(KernelContext context);

    /**
     * Does the same work in plain Java, on one thread and ordinary arrays. Speedups are measured against this.
     *
     * @return the same number as {@link Outcome#result}, up to rounding
     */
    Number runPlain(PlainContext context);
}
