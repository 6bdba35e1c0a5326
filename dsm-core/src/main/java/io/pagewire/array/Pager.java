package io.pagewire.array;

import io.pagewire.memory.Mapping;
import io.pagewire.memory.Pins;

/** What an array needs from its node. */
public interface Pager {
    Mapping mapping();

    Pins pins();

    /**
     * Blocks until the caller may access the pages. It does not check its rights again: should another thread's acquire
     * have revoked them meanwhile, the pages still hold everything that happened before this call.
     */
    void fault(int fromPage, int toPage, boolean write);
}
