package io.pagewire.coherence;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;

/**
 * For each home, the diffs that this node knows it has been sent: each writer's latest interval that wrote there.
 *
 * <p>This stands in for a version on every page. A fetch or a diff names what it follows, and the home holds it back
 * until that has been applied. The home takes a sender's messages in order, so each dependency is named only once.
 */
final class Dependencies {
    private final int rank;
    private final int nodes;
    private final VectorTable known;
    private final VectorTable unnamed;
    private final VectorTime scratch = new VectorTime();

    Dependencies(int rank, int nodes) {
        this.rank = rank;
        this.nodes = nodes;
        known = new VectorTable(nodes);
        unnamed = new VectorTable(nodes);
    }

    void add(int home, int writer, long interval) {
        // A home's own writes are already in place, and this node's diffs reach it ahead of its later messages.
        if (writer != home && known.of(home).raise(writer, interval) && writer != rank) {
            unnamed.of(home).raise(writer, interval);
        }
    }

    /** Returns the diffs that must have reached this node before its own pages are current. */
    VectorTime ofOwnPages() {
        return known.of(rank);
    }

    /** Names what the next message to a home must follow. */
    void writeFor(int home, MessageWriter out) {
        VectorTime news = unnamed.of(home);
        news.write(out);
        news.clear();
    }

    /** Layout: each home plus one and its vector, then 0. */
    void writeAll(MessageWriter out) {
        for (int home = 0; home < nodes; home++) {
            if (known.has(home)) known.of(home).write(out.putVar(home + 1L));
        }
        out.putVar(0);
    }

    void readAll(MessageReader in) {
        for (int next = in.getIndex(nodes + 1); next != 0; next = in.getIndex(nodes + 1)) {
            scratch.read(in, nodes);
            for (int i = 0; i < scratch.size(); i++) add(next - 1, scratch.nodeAt(i), scratch.intervalAt(i));
        }
    }
}
