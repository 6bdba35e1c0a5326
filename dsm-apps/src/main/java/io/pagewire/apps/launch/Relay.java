package io.pagewire.apps.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** A thread that copies one stream of one node, in lines marked with the node's rank. */
final class Relay {
    private static final int BUFFER_BYTES = 8192;
    private static final long SILENCE_MS = 1000;

    private final LineMarker marker;
    private final Thread thread;

    /** Counts the starts and ends of reads, and so is odd during one. */
    private final AtomicLong readEdges = new AtomicLong();

    private Relay(int rank, InputStream input, Consumer<byte[]> output) {
        marker = LineMarker.forRank(rank, output);
        thread = new Thread(() -> copy(input), "dsm-relay-" + rank);
        thread.setDaemon(true);
    }

    static Relay start(int rank, InputStream input, Consumer<byte[]> output) {
        Relay relay = new Relay(rank, input, output);
        relay.thread.start();
        return relay;
    }

    private void copy(InputStream input) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (input) {
            for (int count = read(input, buffer); count >= 0; count = read(input, buffer)) marker.write(buffer, count);
            marker.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int read(InputStream input, byte[] buffer) throws IOException {
        readEdges.incrementAndGet();
        int count = input.read(buffer);
        readEdges.incrementAndGet();
        return count;
    }

    /**
     * Waits for the last output of a node that has ended. A slow reader of ours is waited for without limit; a silent
     * pipe is not, because a process that the node started may hold it open.
     */
    void drain() throws InterruptedException {
        while (thread.isAlive()) {
            long edges = readEdges.get();
            thread.join(SILENCE_MS);
            if (edges % 2 == 1 && edges == readEdges.get()) break;
        }
        marker.finish();
    }
}
