package io.pagewire.bench;

import io.pagewire.bench.workloads.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;

/** Finds whose code allocates, by running more batches under the flight recorder once the measuring is over. */
final class AllocationSites {
    /** The recorder sees the allocation that starts a thread's next buffer, so small buffers make it sample often. */
    static final List<String> JVM_FLAGS = List.of("-XX:TLABSize=2k", "-XX:-ResizeTLAB");

    private static final int SITES_SHOWN = 5;

    private record Site(String method, String type) {
        /** Returns the first two parts of the package, such as {@code io.netty}. */
        String owner() {
            return method.replaceFirst("^(\\w+\\.\\w+)\\..*", "$1");
        }
    }

    private AllocationSites() {}

    /** Returns a line that shares the samples out by library, then one for each of the commonest sites. */
    static List<String> find(AllocationGauge gauge, Callable<?> batch, Duration time) throws Exception {
        Path file = Files.createTempFile("pagewire-allocation", ".jfr");
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ObjectAllocationInNewTLAB").withStackTrace();
            recording.enable("jdk.ObjectAllocationOutsideTLAB").withStackTrace();
            recording.start();
            long endNs = System.nanoTime() + time.toNanos();
            do {
                batch.call();
            } while (System.nanoTime() - endNs < 0);
            recording.stop();
            recording.dump(file);
            return summarise(RecordingFile.readAllEvents(file).stream()
                    .filter(event -> wasCounted(event, gauge))
                    .map(AllocationSites::siteOf)
                    .toList());
        } finally {
            Files.delete(file);
        }
    }

    private static boolean wasCounted(RecordedEvent event, AllocationGauge gauge) {
        if (event.getThread() == null || event.getStackTrace() == null) return false;
        return gauge.isNodeThread(event.getThread().getJavaThreadId())
                || methodsOf(event).stream()
                        .anyMatch(method ->
                                method.startsWith(Workload.class.getPackageName()) && method.endsWith(".run"));
    }

    /** What the JDK allocates is put down to the method that called it. */
    private static Site siteOf(RecordedEvent event) {
        String method = methodsOf(event).stream()
                .filter(each -> !each.matches("(java|jdk|sun)\\..*"))
                .findFirst()
                .orElse("the JDK");
        return new Site(method, event.getClass("objectClass").getName());
    }

    private static List<String> methodsOf(RecordedEvent event) {
        return event.getStackTrace().getFrames().stream()
                .map(RecordedFrame::getMethod)
                .map(method -> method.getType().getName() + "." + method.getName())
                .toList();
    }

    private static List<String> summarise(List<Site> samples) {
        if (samples.isEmpty()) return List.of("too little allocation to sample");
        List<String> lines = new ArrayList<>();
        lines.add(samples.size() + " samples: " + String.join(", ", commonest(samples, Site::owner)));
        for (String line : commonest(samples, site -> site.method() + " (" + site.type() + ")")) lines.add("  " + line);
        return lines;
    }

    private static List<String> commonest(List<Site> samples, Function<Site, String> key) {
        return samples.stream().collect(Collectors.groupingBy(key, Collectors.counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(SITES_SHOWN)
                .map(entry -> entry.getValue() + " in " + entry.getKey())
                .toList();
    }
}
