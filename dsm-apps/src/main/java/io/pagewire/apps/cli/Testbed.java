package io.pagewire.apps.cli;

import io.pagewire.apps.bench.Comparison;
import io.pagewire.apps.bench.Measurement;
import io.pagewire.apps.bench.Setup;
import java.util.List;

/** Where {@code dsm bench} runs its kernels. */
interface Testbed {
    Comparison newComparison();

    Measurement measurePlain(KernelCall call) throws InterruptedException;

    Measurement measure(KernelCall call, int nodes) throws InterruptedException;

    /** Returns what the reader of the table must know. */
    List<String> notes(List<Setup> setups, Comparison comparison);
}
