package io.pagewire.coherence;

import java.util.Arrays;
import java.util.BitSet;

/** Which nodes want which pages of one chunk. */
final class Audience {
    private int[] nodes = new int[2];
    private long[] pagesOf = new long[2];
    private int size;

    int size() {
        return size;
    }

    /** Returns the pages that any node wants. */
    long pages() {
        long all = 0;
        for (int i = 0; i < size; i++) all |= pagesOf[i];
        return all;
    }

    void add(int node, long pages) {
        int at = 0;
        while (at < size && nodes[at] != node) at++;
        if (at == nodes.length) {
            nodes = Arrays.copyOf(nodes, 2 * at);
            pagesOf = Arrays.copyOf(pagesOf, 2 * at);
        }
        if (at == size) pagesOf[size++] = 0;
        nodes[at] = node;
        pagesOf[at] |= pages;
    }

    void remove(int node, long pages) {
        for (int i = 0; i < size; i++) {
            if (nodes[i] == node) pagesOf[i] &= ~pages;
        }
    }

    void removeAll(long pages) {
        for (int i = 0; i < size; i++) pagesOf[i] &= ~pages;
    }

    /** Returns those of the pages that have the same readers as the first of them, and sets {@code readers}. */
    long withFirstReaders(long pages, BitSet readers) {
        long same = pages;
        readers.clear();
        for (int i = 0; i < size; i++) {
            boolean reads = (pagesOf[i] & Long.lowestOneBit(pages)) != 0;
            if (reads) readers.set(nodes[i]);
            same &= reads ? pagesOf[i] : ~pagesOf[i];
        }
        return same;
    }
}
