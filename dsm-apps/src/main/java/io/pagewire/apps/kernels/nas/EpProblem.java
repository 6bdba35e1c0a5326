package io.pagewire.apps.kernels.nas;

/** How many pairs EP tries, how many of them it must accept, and the sums that it must find. */
record EpProblem(long pairs, long accepted, double sumX, double sumY, double sumAbsX, double sumAbsY) {
    static final double TOLERANCE = 1e-8;

    /**
     * The figures are those of the NAS Parallel Benchmarks (D. Bailey et al., NASA Ames Research Center): the signed
     * sums from release 3.4.1, and the rest from 3.4.2.
     */
    static EpProblem official(ProblemClass problemClass) {
        return switch (problemClass) {
            case S ->
                new EpProblem(
                        1 << 24,
                        13_176_389,
                        -3.247834652034740e+3,
                        -6.958407078382297e+3,
                        1.051299420395306e+7,
                        1.051517131857535e+7);
            case W ->
                new EpProblem(
                        1 << 25,
                        26_354_769,
                        -2.863319731645753e+3,
                        -6.320053679109499e+3,
                        2.102505525182392e+7,
                        2.103162209578822e+7);
            case A ->
                new EpProblem(
                        1 << 28,
                        210_832_767,
                        -4.295875165629892e+3,
                        -1.580732573678431e+4,
                        1.682235632304711e+8,
                        1.682195123368299e+8);
        };
    }
}
