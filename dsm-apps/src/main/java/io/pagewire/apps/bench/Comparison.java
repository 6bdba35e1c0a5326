package io.pagewire.apps.bench;

import io.pagewire.apps.kernel.Cost;
import io.pagewire.apps.table.Table;
import java.util.ArrayList;
import java.util.List;

/** The rows of a benchmark: each kernel in plain Java, and on each cluster. */
public final class Comparison {
    private final int cores;
    private final List<String> wrong = new ArrayList<>();
    private final Table table = new Table(
            "kernel",
            "arguments",
            "nodes",
            "threads",
            "consistency",
            "seconds",
            "spread",
            "plainSeconds",
            "speedup",
            "messages",
            "bytes",
            "remoteFaults",
            "verified",
            "oversubscribed");

    /** Starts a comparison of clusters whose threads share this many cores. */
    public Comparison(int cores) {
        this.cores = cores;
    }

    /** Tells whether a cluster has more threads than there are cores, so that its speedup says little. */
    public boolean isOversubscribed(Setup setup) {
        return setup.nodes() * setup.threads() > cores;
    }

    /** Adds a row. */
    public void add(String kernel, List<String> arguments, Setup setup, Measurement run, Measurement plain) {
        Cost cost = run.median();
        boolean isRight = run.isRightBeside(plain);
        if (!isRight) wrong.add(kernel + " on " + setup);
        table.add(
                kernel,
                String.join(" ", arguments),
                setup.nodes(),
                setup.threads(),
                setup.consistencyName(),
                Table.rounded(cost.seconds(), 6),
                Table.rounded(run.spread(), 2),
                Table.rounded(plain.median().seconds(), 6),
                Table.rounded((double) plain.median().elapsedNs() / cost.elapsedNs(), 2),
                cost.messages(),
                cost.bytes(),
                cost.remoteFaults(),
                isRight,
                isOversubscribed(setup));
    }

    /** Returns the rows so far. */
    public Table table() {
        return table;
    }

    /** Names the runs that failed verification, or whose answer differed from plain Java's. */
    public List<String> wrongRuns() {
        return List.copyOf(wrong);
    }
}
