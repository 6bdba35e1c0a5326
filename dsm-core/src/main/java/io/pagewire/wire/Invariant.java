package io.pagewire.wire;

/** Checks what the protocol promises itself. A failed check stops the job: going on could mean wrong memory. */
public final class Invariant {
    private Invariant() {}

    public static void check(boolean holds, String promise) {
        if (!holds) throw new AssertionError("broken invariant: " + promise);
    }
}
