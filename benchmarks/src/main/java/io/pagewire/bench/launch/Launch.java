package io.pagewire.bench.launch;

import io.pagewire.bench.ranks.Reports;
import io.pagewire.bench.ranks.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** One start of a system's processes, and what its rank 0 reports. Their other output goes to standard error. */
final class Launch implements AutoCloseable {
    private static final long EXIT_TIMEOUT_SECONDS = 30;

    private final String name;
    private final List<Process> processes = new ArrayList<>();
    private final Map<String, Double> costs = new ConcurrentHashMap<>();
    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    private final long startNs = System.nanoTime();

    Launch(String name) {
        this.name = name;
    }

    void start(ProcessBuilder builder) throws IOException {
        Process process = builder.redirectErrorStream(true).start();
        int rank = processes.size();
        processes.add(process);
        Thread reader = new Thread(() -> follow(process, rank), name + " " + rank);
        reader.setDaemon(true);
        reader.start();
    }

    private void follow(Process process, int rank) {
        try {
            process.inputReader().lines().forEach(line -> onLine(line, rank));
        } catch (UncheckedIOException e) {
            finished.completeExceptionally(e);
        }
        if (process.onExit().join().exitValue() != 0 || rank == 0) finished.complete(false);
    }

    private void onLine(String line, int rank) {
        if (line.equals(Reports.STARTED)) {
            costs.put(Task.START.toString(), (double) (System.nanoTime() - startNs));
        } else if (line.startsWith(Reports.COST)) {
            String[] words = line.split(" ", 3);
            costs.put(words[2], Double.valueOf(words[1]));
        } else if (line.equals(Reports.FINISHED)) {
            finished.complete(true);
        } else {
            System.err.println("[" + name + " " + rank + "] " + line);
        }
    }

    /** Returns the costs by name, once all checks have passed. */
    Map<String, Double> await(Duration limit) throws IOException {
        try {
            if (!finished.get(limit.toSeconds(), TimeUnit.SECONDS)) throw new IOException(name + " failed");
            return costs;
        } catch (TimeoutException e) {
            throw new IOException(name + " did not finish in " + limit.toSeconds() + " s", e);
        } catch (ExecutionException | InterruptedException e) {
            throw new IOException(name + " could not be followed: " + e, e);
        }
    }

    /** Lets the processes write what they write on exit, such as a class archive or a profile. */
    void awaitExit() throws IOException {
        for (Process process : processes) {
            process.onExit()
                    .completeOnTimeout(process, EXIT_TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .join();
            if (process.isAlive() || process.exitValue() != 0) {
                throw new IOException(name + " did not end well: " + process);
            }
        }
    }

    @Override
    public void close() {
        List<ProcessHandle> all = processes.stream()
                .flatMap(process -> Stream.concat(Stream.of(process.toHandle()), process.descendants()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        processes.forEach(process -> process.onExit().join());
    }
}
