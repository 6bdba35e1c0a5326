package io.pagewire.apps.launch;

import io.pagewire.apps.node.JobFolder;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The processes and files of one launch, none of which outlive {@link #close}. A shutdown hook may close the job at any
 * moment; from then on, whatever would add to it throws {@link CancellationException}.
 */
final class Job implements AutoCloseable {
    /** How long the program's shutdown hooks get. */
    private static final Duration TERMINATE_WAIT = Duration.ofSeconds(2);

    private static final Duration KILL_WAIT = Duration.ofSeconds(10);

    private final List<Process> nodes = new ArrayList<>();
    private @Nullable JobFolder folder;
    private boolean closed;

    /** Work on the job's files. */
    interface FolderTask<T> {
        T apply(JobFolder folder) throws IOException;
    }

    /** Runs a task during which the folder is not deleted. The first one creates it. */
    synchronized <T> T inFolder(FolderTask<T> task) throws IOException {
        requireOpen();
        if (folder == null) folder = JobFolder.create();
        return task.apply(folder);
    }

    /** Starts the node with the next rank. */
    synchronized Process start(ProcessBuilder node) throws IOException {
        requireOpen();
        Process process = node.start();
        nodes.add(process);
        return process;
    }

    /** Returns the nodes, by rank. */
    synchronized List<Process> nodes() {
        return List.copyOf(nodes);
    }

    private void requireOpen() {
        if (closed) throw new CancellationException();
    }

    @Override
    public synchronized void close() {
        if (closed) return;
        closed = true;
        // Through handles, because Process.destroy also closes the pipes, with the last output still in them.
        List<ProcessHandle> running = nodes.stream()
                .filter(Process::isAlive)
                .flatMap(node -> Stream.concat(Stream.of(node.toHandle()), node.descendants()))
                .toList();
        running.forEach(ProcessHandle::destroy);
        awaitNodes(TERMINATE_WAIT);
        running.forEach(ProcessHandle::destroyForcibly);
        awaitNodes(KILL_WAIT);
        if (folder != null) folder.delete();
    }

    private void awaitNodes(Duration limit) {
        CompletableFuture.allOf(nodes.stream()
                        .filter(Process::isAlive)
                        .map(Process::onExit)
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
