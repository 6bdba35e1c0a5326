package io.pagewire.apps.kernel;

import io.pagewire.Range;
import io.pagewire.Reduction;
import io.pagewire.Worker;

/** The only worker of a plain Java version, for code that it has in common with the parallel one. */
public final class LoneWorker implements Worker {
    @Override
    public int index() {
        return 0;
    }

    @Override
    public int count() {
        return 1;
    }

    @Override
    public Range share(long from, long to) {
        return new Range(from, to);
    }

    @Override
    public void barrier() {
        // There is nobody to wait for.
    }

    @Override
    public double allReduce(double value, Reduction reduction) {
        return value;
    }

    @Override
    public long allReduce(long value, Reduction reduction) {
        return value;
    }
}
