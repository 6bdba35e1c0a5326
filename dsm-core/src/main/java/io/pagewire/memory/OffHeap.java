package io.pagewire.memory;

import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;

/**
 * Page-aligned address space, which the system backs only where it is touched. It is freed once nothing can reach this
 * object, never earlier: memory freed under another thread's span would crash the JVM.
 */
final class OffHeap {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final long RETIRED_BYTES_WORTH_A_COLLECTION = 256L << 20;
    private static final AtomicLong RETIRED_BYTES = new AtomicLong();

    private final long address;

    private OffHeap(long allocation) {
        address = BitUtil.align(allocation, Pages.BYTES);
        CLEANER.register(this, () -> UnsafeApi.freeMemory(allocation));
    }

    /** Reserves memory with unknown contents, or throws {@link OutOfMemoryError}. */
    static OffHeap reserve(long bytes) {
        // The collector cannot see how much hangs on these small objects, so it is told when that is a lot.
        if (RETIRED_BYTES.get() > RETIRED_BYTES_WORTH_A_COLLECTION) {
            RETIRED_BYTES.set(0);
            System.gc();
        }
        return new OffHeap(UnsafeApi.allocateMemory(bytes + Pages.BYTES));
    }

    /** Notes that this much touched memory is only waiting to become unreachable. */
    static void retire(long bytes) {
        RETIRED_BYTES.addAndGet(bytes);
    }

    long address() {
        return address;
    }
}
