package io.pagewire.coherence;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** The faults that this node's threads are in. */
final class Misses {
    private final List<Miss> active = new ArrayList<>();
    private final ArrayDeque<Miss> spare = new ArrayDeque<>();

    Miss begin(Region region, int fromPage, int toPage, boolean write) {
        Miss miss = spare.isEmpty() ? new Miss() : spare.remove();
        miss.begin(region, fromPage, toPage);
        miss.write = write;
        active.add(miss);
        return miss;
    }

    void end(Miss miss) {
        miss.region = null;
        active.remove(miss);
        spare.add(miss);
    }

    void onArrival(Chunk chunk, long arrived, long installed) {
        for (int i = 0; i < active.size(); i++) active.get(i).onArrival(chunk, arrived, installed);
    }

    /** Returns the pages of a chunk that a thread is about to use, or to write. */
    long inUse(Chunk chunk, boolean forWriting) {
        long pages = 0;
        for (int i = 0; i < active.size(); i++) {
            if (active.get(i).write || !forWriting) pages |= active.get(i).within(chunk);
        }
        return pages;
    }
}
