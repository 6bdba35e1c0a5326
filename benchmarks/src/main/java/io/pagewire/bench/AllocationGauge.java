package io.pagewire.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/** Counts the bytes allocated by the calling thread and by every thread that is younger than this gauge. */
final class AllocationGauge implements Gauge {
    private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    /** The JVM's and JMH's own. */
    private final Set<Long> olderThreads =
            Arrays.stream(threads.getAllThreadIds()).boxed().collect(Collectors.toSet());

    private long[] nodeThreads = {};
    private long before;

    /** Asking about other threads allocates, so the caller's own count is read last here and first at the stop. */
    @Override
    public void start() {
        nodeThreads = Arrays.stream(threads.getAllThreadIds())
                .filter(id -> !olderThreads.contains(id))
                .toArray();
        before = allocatedByNodeThreads() + threads.getCurrentThreadAllocatedBytes();
    }

    @Override
    public long stop() {
        return threads.getCurrentThreadAllocatedBytes() + allocatedByNodeThreads() - before;
    }

    boolean isNodeThread(long id) {
        return Arrays.stream(nodeThreads).anyMatch(each -> each == id);
    }

    private long allocatedByNodeThreads() {
        return Arrays.stream(threads.getThreadAllocatedBytes(nodeThreads)).sum();
    }
}
