package io.pagewire.apps.kernel;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Lets one line of progress through every few seconds, and so none in a short run. Any thread may use it. */
final class Progress {
    static final long INTERVAL_NS = TimeUnit.SECONDS.toNanos(3);

    private final LongSupplier clockNs;
    private final Consumer<String> lines;
    private final long startNs;
    private final AtomicLong lastLineNs;

    Progress(LongSupplier clockNs, Consumer<String> lines) {
        this.clockNs = clockNs;
        this.lines = lines;
        startNs = clockNs.getAsLong();
        lastLineNs = new AtomicLong(startNs);
    }

    void offer(Supplier<String> status) {
        long nowNs = clockNs.getAsLong();
        long lastNs = lastLineNs.get();
        if (nowNs - lastNs >= INTERVAL_NS && lastLineNs.compareAndSet(lastNs, nowNs)) {
            lines.accept("after " + TimeUnit.NANOSECONDS.toSeconds(nowNs - startNs) + " s: " + status.get());
        }
    }
}
