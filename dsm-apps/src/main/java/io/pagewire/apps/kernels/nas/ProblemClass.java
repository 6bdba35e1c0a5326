package io.pagewire.apps.kernels.nas;

/** The sizes that the NAS Parallel Benchmarks define, from the smallest up. */
enum ProblemClass {
    S,
    W,
    A
}
