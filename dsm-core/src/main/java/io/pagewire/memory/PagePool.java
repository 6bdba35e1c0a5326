package io.pagewire.memory;

import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.LongArrayList;

/** A node's spare pages, from which twins are made. */
public final class PagePool {
    private static final int PAGES_PER_SLAB = 64;
    private static final int SPARE_PAGES_KEPT = 1024;

    private final List<OffHeap> slabs = new ArrayList<>();
    private final LongArrayList free = new LongArrayList();

    /** Returns the address of a new copy of the page. */
    public long copyOf(long page) {
        if (free.isEmpty()) {
            OffHeap slab = OffHeap.reserve((long) PAGES_PER_SLAB * Pages.BYTES);
            slabs.add(slab);
            for (int i = PAGES_PER_SLAB - 1; i >= 0; i--) free.addLong(slab.address() + (long) i * Pages.BYTES);
        }
        long copy = free.removeAt(free.size() - 1);
        Pages.copy(null, page, null, copy);
        return copy;
    }

    public void release(long copy) {
        if (free.size() >= SPARE_PAGES_KEPT) Discard.range(copy, copy + Pages.BYTES);
        free.addLong(copy);
    }

    /** Lets go of the pool, and notes how much of the node's memory now only waits to become unreachable. */
    public void retire(long residentBytes) {
        OffHeap.retire(residentBytes);
        slabs.clear();
        free.clear();
    }
}
