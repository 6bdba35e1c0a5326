package io.pagewire.bench.workloads;

import java.io.IOException;
import java.util.Map;

/** Work that is done in batches. Every process of a case makes the same calls, and rank 0's are measured. */
public interface Workload extends AutoCloseable {
    /** Makes one process's part of a workload. */
    @FunctionalInterface
    interface Factory {
        Workload open(Seat seat) throws Exception;
    }

    /** Readies a batch, unmeasured. With several processes it ends by meeting them, so that all start together. */
    default void prepare() throws Exception {}

    /** Does the measured work. */
    void run() throws Exception;

    /** Checks the batch's values, unmeasured, and returns how many units of work it was: steps, barriers or bytes. */
    long verify() throws Exception;

    /** Returns what it has measured for itself since the last call, by name. All processes call it together. */
    default Map<String, Double> takeFigures() {
        return Map.of();
    }

    @Override
    default void close() throws IOException {}
}
