package io.pagewire.coherence;

import org.jspecify.annotations.Nullable;

/** A vector time for each node, made on first use. */
final class VectorTable {
    private final @Nullable VectorTime[] rows;

    VectorTable(int nodes) {
        rows = new VectorTime[nodes];
    }

    VectorTime of(int node) {
        VectorTime row = rows[node];
        if (row == null) {
            row = new VectorTime();
            rows[node] = row;
        }
        return row;
    }

    boolean has(int node) {
        return rows[node] != null;
    }
}
