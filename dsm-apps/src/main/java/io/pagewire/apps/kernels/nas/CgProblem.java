package io.pagewire.apps.kernels.nas;

/**
 * A problem for CG, and its answer.
 *
 * @param order the matrix's number of rows
 * @param draws the random entries of each vector that the matrix is built from
 * @param shift what is taken from the diagonal
 * @param steps the steps of inverse iteration
 * @param zeta the estimate of the eigenvalue after the last step
 */
record CgProblem(int order, int draws, double shift, int steps, double zeta) {
    static final double TOLERANCE = 1e-10;

    /** The figures are those of the NAS Parallel Benchmarks 3.4.2 (D. Bailey et al., NASA Ames Research Center). */
    static CgProblem official(ProblemClass problemClass) {
        return switch (problemClass) {
            case S -> new CgProblem(1_400, 7, 10, 15, 8.5971775078648);
            case W -> new CgProblem(7_000, 8, 12, 15, 10.362595087124);
            case A -> new CgProblem(14_000, 11, 20, 15, 17.130235054029);
        };
    }
}
