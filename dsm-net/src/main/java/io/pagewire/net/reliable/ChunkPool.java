package io.pagewire.net.reliable;

import io.pagewire.net.DatagramPort;

/** The spare memory of one transport's streams. */
final class ChunkPool {
    static final int CHUNK_SHIFT = 12;
    static final int CHUNK_BYTES = 1 << CHUNK_SHIFT;

    private static final int KEPT_CHUNKS = 64;

    final Spares<byte[]> chunks = new Spares<>(() -> new byte[CHUNK_BYTES], chunk -> {}, KEPT_CHUNKS);
    final Spares<Block> blocks;

    ChunkPool(DatagramPort port) {
        blocks = new Spares<>(() -> new Block(port.newSendBuffer(Block.CAPACITY_BYTES)), Block::free, 0);
    }

    boolean hasSurplus() {
        return chunks.hasSurplus() || blocks.hasSurplus();
    }

    void trim() {
        chunks.trim();
        blocks.trim();
    }

    long retainedBytes() {
        return (long) chunks.size() * CHUNK_BYTES + (long) blocks.size() * Block.CAPACITY_BYTES;
    }
}
