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
    private static final long MIN_STEP_BYTES = 256L << 20;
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
        return new OffHeap(allocate(bytes + Pages.BYTES));
    }

    /**
     * Linux refuses any one request for more than the machine has, although an array may be far larger than the part of
     * it that one node holds. Growing a block is judged by the step alone, and remaps it without touching it.
     */
    private static long allocate(long bytes) {
        long allocation = 0;
        long size = 0;
        for (long step = bytes; size < bytes; ) {
            long next = Math.min(bytes, size + step);
            try {
                allocation = UnsafeApi.reallocateMemory(allocation, next);
                size = next;
            } catch (OutOfMemoryError e) {
                step /= 2;
                if (step >= MIN_STEP_BYTES) continue;
                UnsafeApi.freeMemory(allocation);
                throw e;
            }
        }
        return allocation;
    }

    /** Notes that this much touched memory is only waiting to become unreachable. */
    static void retire(long bytes) {
        RETIRED_BYTES.addAndGet(bytes);
    }

    long address() {
        return address;
    }
}
