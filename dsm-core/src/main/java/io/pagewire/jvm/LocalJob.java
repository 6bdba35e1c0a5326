package io.pagewire.jvm;

import io.pagewire.DsmConfig;
import io.pagewire.DsmException;
import io.pagewire.DsmException.Reason;
import io.pagewire.LocalCluster.Program;
import io.pagewire.membership.Whereabouts;
import io.pagewire.node.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run of a {@link io.pagewire.LocalCluster}: a thread and a socket for each node. */
public final class LocalJob {
    private static final long POLL_MS = 100;
    private static final long STRAGGLER_GRACE_NS = TimeUnit.SECONDS.toNanos(2);

    private final Program program;
    private final List<Thread> threads = new ArrayList<>();
    private final List<Node> nodes = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();

    private LocalJob(Program program) {
        this.program = program;
    }

    public static void run(DsmConfig.Builder settings, int nodes, Program program) {
        LocalJob job = new LocalJob(program);
        // The port is not known until it is bound, but the settings are checked before anything is.
        Endpoint first = Hosts.bindLocally(settings.nodes(nodes)
                .rank(0)
                .coordinator("localhost:1")
                .bind("")
                .build());
        Whereabouts coordinator = first.asRankZero();
        for (int rank = 0; rank < nodes; rank++) {
            DsmConfig config = settings.rank(rank).build();
            job.start(rank == 0 ? first : null, config, coordinator);
        }
        job.awaitThreads();
        job.rethrowFirstFailure();
    }

    private void start(@Nullable Endpoint bound, DsmConfig config, Whereabouts coordinator) {
        Thread thread = new Thread(
                () -> {
                    try {
                        runNode((bound != null ? bound : Hosts.bindLocally(config)).join(config, coordinator));
                    } catch (RuntimeException | Error e) {
                        failures.add(e);
                    }
                },
                "pagewire-rank-" + config.rank().orElseThrow());
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    private void runNode(Node node) {
        nodes.add(node);
        try {
            program.run(node);
        } catch (Throwable e) {
            boolean unchecked = e instanceof RuntimeException || e instanceof Error;
            failures.add(
                    unchecked
                            ? e
                            : new DsmException(
                                    Reason.ABORTED, node.rank(), "rank " + node.rank() + " failed: " + e, e));
            node.abort(e);
        }
        node.close();
        DsmException failure = node.awaitStop();
        if (failure != null) failures.add(failure);
    }

    /** After a failure, a thread that is blocked outside Pagewire is interrupted, and then not waited for. */
    private void awaitThreads() {
        boolean interrupted = false;
        long healthyNs = System.nanoTime();
        for (Thread thread : threads) {
            while (thread.isAlive() && System.nanoTime() - healthyNs < STRAGGLER_GRACE_NS) {
                try {
                    thread.join(POLL_MS);
                } catch (InterruptedException e) {
                    interrupted = true;
                    failures.add(
                            new DsmException(Reason.ABORTED, DsmException.NO_RANK, "the caller was interrupted", e));
                    nodes.forEach(node -> node.abort(e));
                }
                if (failures.isEmpty()) healthyNs = System.nanoTime();
            }
        }
        threads.forEach(Thread::interrupt);
        if (interrupted) Thread.currentThread().interrupt();
    }

    private void rethrowFirstFailure() {
        if (failures.isEmpty()) return;
        Throwable first = Collections.min(failures, Comparator.comparingInt(LocalJob::distanceFromCause));
        if (first instanceof Error error) throw error;
        throw (RuntimeException) first;
    }

    /** What other nodes were told, or that they missed one, is a symptom, even if it was recorded first. */
    private static int distanceFromCause(Throwable failure) {
        if (!(failure instanceof DsmException ours)) return 0;
        if (ours.reason() == Reason.NODE_LEFT) return 3;
        if (ours.reason() != Reason.ABORTED) return 0;
        return ours.getCause() != null ? 1 : 2;
    }
}
