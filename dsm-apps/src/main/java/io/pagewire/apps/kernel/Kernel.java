package io.pagewire.apps.kernel;

/**
 * A parallel program that the {@code dsm} command runs by name.
 *
 * <p>A kernel is a class with picocli's {@code @Command} for its name and description, and {@code @Option} or {@code
 * Parameters} fields for its input. Each node has an instance of its own.
 */
public interface Kernel {
    /**
     * Checks the options and reads the input. The launcher calls this before it starts any process, and each node calls
     * it again before it joins.
     *
     * @throws BadInputException if the kernel cannot run on this input
     */
    void prepare();

    /** Computes, on every node, and returns the check of the answer, which only rank 0 runs. */
    Verification run(KernelContext context);
}
