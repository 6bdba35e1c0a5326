package io.pagewire.apps.kernel;

import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** What the plain Java version of a kernel is given. */
public final class PlainContext implements ProgressSink {
    private final ProgressSink progress;
    private final LongSupplier clockNs;
    private long elapsedNs;

    PlainContext(ProgressSink progress, LongSupplier clockNs) {
        this.clockNs = clockNs;
        this.progress = progress;
    }

    /** Runs the body and adds its time to the report. It covers the same work as {@link KernelContext#timed}. */
    public void timed(Runnable body) {
        long startNs = clockNs.getAsLong();
        body.run();
        elapsedNs += clockNs.getAsLong() - startNs;
    }

    @Override
    public void progress(Supplier<String> status) {
        progress.progress(status);
    }

    Cost cost() {
        return new Cost(elapsedNs, 0, 0, 0, 0);
    }
}
