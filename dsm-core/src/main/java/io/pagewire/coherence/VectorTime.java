package io.pagewire.coherence;

import io.pagewire.wire.MessageReader;
import io.pagewire.wire.MessageWriter;
import java.util.Arrays;

/** An interval number for each node. Sparse: a node that is not listed stands at 0 and costs nothing. */
final class VectorTime {
    private int[] nodes = new int[2];
    private long[] intervals = new long[2];
    private int size;

    long get(int node) {
        int at = find(node);
        return at < 0 ? 0 : intervals[at];
    }

    /** Raises a node's entry to at least the interval, and returns whether that changed it. */
    boolean raise(int node, long interval) {
        int at = find(node);
        if (interval <= (at < 0 ? 0 : intervals[at])) return false;
        if (at < 0) {
            at = -at - 1;
            insert(at, node);
        }
        intervals[at] = interval;
        return true;
    }

    void raise(VectorTime other) {
        for (int i = 0; i < other.size; i++) raise(other.nodes[i], other.intervals[i]);
    }

    boolean covers(VectorTime other) {
        for (int i = 0; i < other.size; i++) {
            if (get(other.nodes[i]) < other.intervals[i]) return false;
        }
        return true;
    }

    void clear() {
        size = 0;
    }

    int size() {
        return size;
    }

    int nodeAt(int index) {
        return nodes[index];
    }

    long intervalAt(int index) {
        return intervals[index];
    }

    /** Layout: the number of entries, then each node and its interval. */
    void write(MessageWriter out) {
        out.putVar(size);
        for (int i = 0; i < size; i++) out.putVar(nodes[i]).putVar(intervals[i]);
    }

    /** Replaces this vector with one from a message. */
    VectorTime read(MessageReader in, int nodeCount) {
        clear();
        for (int left = in.getCount(); left > 0; left--) raise(in.getIndex(nodeCount), in.getVar());
        return this;
    }

    /** Where all nodes write, each is at its own number. */
    private int find(int node) {
        return node < size && nodes[node] == node ? node : Arrays.binarySearch(nodes, 0, size, node);
    }

    private void insert(int at, int node) {
        if (size == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * size);
            intervals = Arrays.copyOf(intervals, 2 * size);
        }
        System.arraycopy(nodes, at, nodes, at + 1, size - at);
        System.arraycopy(intervals, at, intervals, at + 1, size - at);
        nodes[at] = node;
        size++;
    }
}
