package io.pagewire.apps.kernel;

/** The check of a kernel's answer. It is not timed. */
@FunctionalInterface
public interface Verification {
    /** Runs on rank 0 alone, after a barrier. It may read shared memory, but must call no collective. */
    Outcome verify();
}
