package io.pagewire.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/** Counts something other than time, between two moments on the same thread. */
interface Gauge {
    /** For cases that JMH's own clock measures. */
    Gauge NONE = of(() -> 0);

    void start();

    /** Returns what has been used since {@link #start}. */
    long stop();

    /** Counts the nanoseconds of processor time of the whole process, the JVM's own threads included. */
    static Gauge processorTime() {
        return of(ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)::getProcessCpuTime);
    }

    private static Gauge of(LongSupplier counter) {
        return new Gauge() {
            private long before;

            @Override
            public void start() {
                before = counter.getAsLong();
            }

            @Override
            public long stop() {
                return counter.getAsLong() - before;
            }
        };
    }
}
