package io.pagewire.bench.workloads;

/** A fast wrong answer is no result, so a wrong value ends the run. */
final class Checks {
    private Checks() {}

    static void expect(String what, long actual, long expected) {
        if (actual != expected) throw new IllegalStateException(what + " is " + actual + ", but should be " + expected);
    }

    static void expect(boolean holds, String complaint) {
        if (!holds) throw new IllegalStateException(complaint);
    }
}
