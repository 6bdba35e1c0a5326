package io.pagewire.bench.workloads;

/** A fast wrong answer is no result, so a wrong value ends the run. */
public final class Checks {
    private Checks() {}

    public static void expect(String what, long actual, long expected) {
        if (actual != expected) throw new IllegalStateException(what + " is " + actual + ", but should be " + expected);
    }

    public static void expect(boolean holds, String complaint) {
        if (!holds) throw new IllegalStateException(complaint);
    }
}
