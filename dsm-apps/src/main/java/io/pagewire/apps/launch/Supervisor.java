package io.pagewire.apps.launch;

import io.pagewire.apps.failure.ExitException;
import io.pagewire.apps.failure.Failure;
import io.pagewire.apps.node.JobFolder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Follows a job's nodes until they have all ended or must be stopped. */
final class Supervisor {
    /** A node that has failed may live on, so its report is looked for this often and not only when it ends. */
    private static final long POLL_MS = 100;

    private static final int SIGINT_STATUS = 130;

    private final Job job;
    private final Terminal terminal;
    private final List<Process> nodes;
    private final Blame blame = new Blame();

    Supervisor(Job job, Terminal terminal) {
        this.job = job;
        this.terminal = terminal;
        nodes = job.nodes();
    }

    /** Returns the job's first cause of failure, or nothing if no node failed. */
    @SuppressWarnings("FutureReturnValueIgnored") // Adding to an unbounded queue cannot fail.
    Optional<ExitException> await() throws IOException, InterruptedException {
        BlockingQueue<Integer> ended = new LinkedBlockingQueue<>();
        for (Process node : nodes) node.onExit().thenRun(() -> ended.add(nodes.indexOf(node)));
        int running = nodes.size();
        while (running > 0
                && !blame.isTimeToStop(System.nanoTime())
                && terminal.trouble().isEmpty()) {
            Integer rank = ended.poll(POLL_MS, TimeUnit.MILLISECONDS);
            // Ctrl-C reaches the nodes and the launcher together. Let our own shutdown begin before blaming a node.
            if (running == 1 && rank != null && nodes.get(rank).exitValue() == SIGINT_STATUS) Thread.sleep(POLL_MS);
            running -= job.inFolder(folder -> look(folder, rank));
        }
        return blame.verdict();
    }

    /** Takes in what has happened, and returns the number of nodes that ended. */
    private int look(JobFolder folder, @Nullable Integer endedRank) {
        long nowNs = System.nanoTime();
        // Reports come first: a node writes its own before it ends, and that says more than its status.
        folder.failures().forEach((rank, failure) -> blame.add(rank, failure, nowNs));
        if (endedRank == null) return 0;
        int status = nodes.get(endedRank).exitValue();
        if (status == 0) folder.putFinishedRank(endedRank);
        else blame.add(endedRank, Failure.ofExit(status), nowNs);
        return 1;
    }
}
