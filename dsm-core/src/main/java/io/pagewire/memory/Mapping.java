package io.pagewire.memory;

import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.BitUtil;
import org.agrona.SystemUtil;
import org.agrona.UnsafeApi;

/**
 * One array's memory on this node, with what a hardware page table would hold: a byte of access rights and a card (a
 * dirty mark) for each page. Threads use it without a lock.
 *
 * <p>A writer checks its rights, stores, and then marks the card whatever it holds. A releaser clears the card, fences,
 * and then reads the page. So a store that lands after a release has looked always leaves a mark for the next.
 */
public final class Mapping {
    public static final byte NONE = 0;

    /** Rights to a page that may be evicted: good under a pin, or for a load that {@link #evictions} confirms. */
    public static final byte GUARDED_READ = 0b0001;

    public static final byte GUARDED_WRITE = 0b0011;

    /** Rights to a page that is never evicted. */
    public static final byte READ = 0b0101;

    public static final byte WRITE = 0b1111;

    private static final byte MARKED = 1;
    private static final long GATHER_LOW_BITS = 0x0102040810204080L;
    private static final boolean LOADS_KEEP_ORDER = SystemUtil.isX64Arch();

    @SuppressWarnings("UnusedVariable") // Keeps the memory from being freed.
    private final OffHeap memory;

    private final long tableBytes;
    private final long rights;
    private final long cards;
    private final long data;
    private final AtomicLong evictions = new AtomicLong();

    public Mapping(int pages) {
        tableBytes = BitUtil.align(pages + 1L, Long.SIZE);
        long headBytes = BitUtil.align(2 * tableBytes, Pages.BYTES);
        memory = OffHeap.reserve(headBytes + ((long) pages << Pages.SHIFT));
        rights = memory.address();
        cards = rights + tableBytes;
        data = rights + headBytes;
        clear(rights, 2 * tableBytes);
    }

    /** Returns the address of the first element. Whoever uses it keeps this object reachable meanwhile. */
    public long data() {
        return data;
    }

    public long address(int page) {
        return data + ((long) page << Pages.SHIFT);
    }

    /** Returns the address of the rights, for {@link #canRead} and {@link #canWrite}. */
    public long rights() {
        return rights;
    }

    public long cards() {
        return cards;
    }

    // These three take addresses, so that an array can keep them in fields of its own and save a load on each access.

    public static boolean canRead(long rights, long page) {
        return afterLoad(UnsafeApi.getByte(rights + page) >= READ);
    }

    public static boolean canWrite(long rights, long page) {
        return afterLoad(UnsafeApi.getByte(rights + page) == WRITE);
    }

    /** Stores an element, and marks its page. */
    public static void store(long data, long cards, long index, int shift, long bits) {
        ElementType.store(null, data + (index << shift), shift, bits);
        VarHandle.storeStoreFence();
        UnsafeApi.putByteOpaque(null, cards + (index >>> (Pages.SHIFT - shift)), MARKED);
    }

    /** Looks at the rights again after a mark. The compiler must not look any sooner. */
    public static boolean canStillWrite(long rights, long page) {
        return UnsafeApi.getByteOpaque(null, rights + page) == WRITE;
    }

    /** Returns whether every page of the range has the given rights. */
    public boolean allows(int fromPage, int toPage, byte wanted) {
        long wantedWord = wanted * Pages.EACH_BYTE;
        int page = fromPage;
        while (page + Long.BYTES <= toPage && (UnsafeApi.getLong(rights + page) & wantedWord) == wantedWord) {
            page += Long.BYTES;
        }
        while (page < toPage && (UnsafeApi.getByte(rights + page) & wanted) == wanted) page++;
        Reference.reachabilityFence(this);
        return afterLoad(page == toPage);
    }

    /** Sets a page's rights, after everything that was done to make them true. */
    public void grant(int page, byte granted) {
        UnsafeApi.putByteRelease(null, rights + page, granted);
    }

    public void revokeAll() {
        clear(rights, tableBytes);
    }

    /** Returns a count that has changed by the time that any page which had rights is discarded. */
    public long evictions() {
        VarHandle.acquireFence();
        return evictions.get();
    }

    /** Gives the memory of pages back to the system. Their rights have been revoked. */
    public void discard(int fromPage, int toPage) {
        evictions.incrementAndGet();
        Discard.range(address(fromPage), address(toPage));
    }

    public void mark(int fromPage, int toPage) {
        VarHandle.storeStoreFence();
        int page = fromPage;
        for (; page + Long.BYTES <= toPage; page += Long.BYTES) UnsafeApi.putLong(cards + page, Pages.EACH_BYTE);
        for (; page < toPage; page++) UnsafeApi.putByte(cards + page, MARKED);
        Reference.reachabilityFence(this);
    }

    /** Returns whether any of the 64 cards from this address is marked. */
    public static boolean isAnyMarked(long cards) {
        return (halfOf(cards) | halfOf(cards + 32)) != 0;
    }

    private static long halfOf(long cards) {
        return UnsafeApi.getLong(cards)
                | UnsafeApi.getLong(cards + 8)
                | UnsafeApi.getLong(cards + 16)
                | UnsafeApi.getLong(cards + 24);
    }

    /**
     * Clears the cards of the chosen pages among the 64 from {@code firstPage}, and returns which were marked. The
     * pages may be read afterwards.
     */
    public long takeMarks(int firstPage, long chosen) {
        long marks = 0;
        for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
            marks |= (UnsafeApi.getLong(cards + firstPage + i) * GATHER_LOW_BITS) >>> 56 << i;
        }
        marks &= chosen;
        if (marks == 0) return 0;
        for (long rest = marks; rest != 0; rest &= rest - 1) {
            UnsafeApi.putByte(cards + firstPage + Long.numberOfTrailingZeros(rest), NONE);
        }
        VarHandle.fullFence();
        return marks;
    }

    /** Writes only where it must. Reading fresh memory does not make the system back it, and a table can be large. */
    private static void clear(long table, long bytes) {
        for (long at = table; at < table + bytes; at += Long.BYTES) {
            if (UnsafeApi.getLong(at) != 0) UnsafeApi.putLong(at, 0);
        }
    }

    /** Keeps an access from passing the check of its rights. On x86 the fence would only hinder the compiler. */
    private static boolean afterLoad(boolean allowed) {
        if (!LOADS_KEEP_ORDER) VarHandle.acquireFence();
        return allowed;
    }
}
