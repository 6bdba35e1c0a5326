package io.pagewire.net.reliable;

import java.util.ArrayList;

/** The spare chunks of one transport's streams. What a burst leaves behind goes back to the garbage collector. */
final class ChunkPool {
    static final int CHUNK_SHIFT = 12;
    static final int CHUNK_BYTES = 1 << CHUNK_SHIFT;

    private static final int KEPT_CHUNKS = 64;

    private final ArrayList<byte[]> spare = new ArrayList<>();
    private int fewestSpare;

    byte[] take() {
        if (spare.isEmpty()) return new byte[CHUNK_BYTES];
        byte[] chunk = spare.remove(spare.size() - 1);
        fewestSpare = Math.min(fewestSpare, spare.size());
        return chunk;
    }

    void give(byte[] chunk) {
        spare.add(chunk);
    }

    boolean hasSurplus() {
        return spare.size() > KEPT_CHUNKS;
    }

    /** Drops the chunks that nobody needed since the last trim. */
    void trim() {
        int kept = Math.max(KEPT_CHUNKS, spare.size() - fewestSpare);
        if (kept < spare.size()) {
            spare.subList(kept, spare.size()).clear();
            if (kept == KEPT_CHUNKS) spare.trimToSize();
        }
        fewestSpare = spare.size();
    }

    long retainedBytes() {
        return (long) spare.size() * CHUNK_BYTES;
    }
}
