package io.pagewire.memory;

import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.LongArrayList;

/** A node's spare pages, from which twins are made, and its count of the memory in use. */
public final class PagePool {
    private static final int PAGES_PER_SLAB = 64;

    private final List<OffHeap> slabs = new ArrayList<>();
    private final LongArrayList free = new LongArrayList();
    private long residentPages;

    /** Returns the address of a new copy of the page. */
    public long copyOf(long page) {
        if (free.isEmpty()) {
            OffHeap slab = OffHeap.reserve((long) PAGES_PER_SLAB * Pages.BYTES);
            slabs.add(slab);
            for (int i = PAGES_PER_SLAB - 1; i >= 0; i--) free.addLong(slab.address() + (long) i * Pages.BYTES);
        }
        long copy = free.removeAt(free.size() - 1);
        Pages.copy(null, page, null, copy);
        residentPages++;
        return copy;
    }

    public void release(long copy) {
        free.addLong(copy);
        residentPages--;
    }

    /** Counts pages of arrays that have been touched for the first time. */
    public void addResident(int pages) {
        residentPages += pages;
    }

    public long residentBytes() {
        return residentPages << Pages.SHIFT;
    }

    /** Lets go of the memory. No page of the pool may be used afterwards. */
    public void retire() {
        OffHeap.retire(residentBytes());
        slabs.clear();
        free.clear();
        residentPages = 0;
    }
}
