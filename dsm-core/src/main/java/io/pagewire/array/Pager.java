package io.pagewire.array;

import io.pagewire.memory.Mapping;
import io.pagewire.memory.Pins;
import java.util.concurrent.locks.Lock;

/** What an array needs from its node. */
public interface Pager {
    Mapping mapping();

    Pins pins();

    /**
     * Blocks until the caller may access pages that it has pinned. It does not check its rights again: should another
     * thread's acquire have revoked them meanwhile, the pages still hold everything that happened before this call.
     */
    void fault(int fromPage, int toPage, boolean write);

    /** Loads an element on a page that the caller has no right to. */
    long load(long index);

    void store(long index, long bits);

    void prefetch(int fromPage, int toPage);

    /** Returns the lock that makes accesses to a page atomic. */
    Lock lockOf(int page);

    void free();
}
