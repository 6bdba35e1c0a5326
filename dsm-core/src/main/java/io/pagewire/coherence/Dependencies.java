package io.pagewire.coherence;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import org.agrona.collections.IntArrayList;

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
    /** Of the known diffs, those that travel only inside write notices, which their home may not have been told. */
    private final VectorTable carried;

    private final IntArrayList addressedHomes = new IntArrayList();
    private final VectorTime scratch = new VectorTime();

    Dependencies(int rank, int nodes) {
        this.rank = rank;
        this.nodes = nodes;
        known = new VectorTable(nodes);
        unnamed = new VectorTable(nodes);
        carried = new VectorTable(nodes);
    }

    void add(int home, int writer, long interval) {
        // A home's own writes are already in place, and this node's diffs reach it ahead of its later messages.
        if (writer != home && known.of(home).raise(writer, interval) && writer != rank) {
            unnamed.of(home).raise(writer, interval);
        }
    }

    /** Adds a diff that has not been sent to its home. */
    void addCarried(int home, int writer, long interval) {
        known.of(home).raise(writer, interval);
        unnamed.of(home).raise(writer, interval);
        carried.of(home).raise(writer, interval);
    }

    /** Returns whether a home that knows the intervals up to some time may still lack a carried diff. */
    boolean isOwed(int home, VectorTable knownTo) {
        return home != rank && carried.has(home) && !knownTo.of(home).covers(carried.of(home));
    }

    /** Returns the homes that have been sent something since the caller last emptied this list. */
    IntArrayList addressedHomes() {
        return addressedHomes;
    }

    /** Names all that a carried diff must follow. It has no place in any order of messages. */
    void writeAllFor(int home, MessageWriter out) {
        known.of(home).write(out);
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
        if (carried.has(home)) addressedHomes.addInt(home);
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
