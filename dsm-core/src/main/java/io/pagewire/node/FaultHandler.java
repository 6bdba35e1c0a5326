package io.pagewire.node;

import io.pagewire.array.Pager;
import io.pagewire.coherence.Coherence;
import io.pagewire.coherence.Faults;
import io.pagewire.coherence.Faults.Room;
import io.pagewire.coherence.Miss;
import io.pagewire.coherence.Region;
import io.pagewire.lock.LockKind;
import io.pagewire.memory.ElementType;
import io.pagewire.memory.Mapping;
import io.pagewire.memory.Pages;
import io.pagewire.memory.Pins;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** Handles one array's page faults: makes room, waits for the pages that must be fetched, and grants the rights. */
final class FaultHandler implements Pager {
    /** Touching fresh memory is slow, so a long range gives up the protocol state after this many pages. */
    private static final int PAGES_PER_TURN = 1024;

    private static final int ROOM_RETRIES = 100;
    private static final long ROOM_RETRY_NS = 1_000_000;
    private static final int PAGE_LOCKS_KEPT = 64;

    private record PageLock(int page, Lock lock) {}

    private final Monitor monitor;
    private final Protocols protocols;
    private final Coherence coherence;
    private final Faults faults;
    private final String name;
    private final int shift;
    private final Region region;
    private final Mapping mapping;
    private final @Nullable PageLock[] pageLocks = new PageLock[PAGE_LOCKS_KEPT];

    FaultHandler(Monitor monitor, Protocols protocols, String name, ElementType type, Region region) {
        this.monitor = monitor;
        this.protocols = protocols;
        this.coherence = protocols.coherence;
        this.faults = coherence.faults();
        this.name = name;
        this.shift = type.shift();
        this.region = region;
        this.mapping = region.mapping();
    }

    @Override
    public Mapping mapping() {
        return mapping;
    }

    @Override
    public Pins pins() {
        return coherence.pins();
    }

    @Override
    public void fault(int fromPage, int toPage, boolean write) {
        for (int page = fromPage; page < toPage; page += PAGES_PER_TURN) {
            monitor.enter();
            try {
                if (page == fromPage) obtain(fromPage, toPage, write);
                checkLive();
                faults.allow(region, page, Math.min(toPage, page + PAGES_PER_TURN), write);
            } finally {
                monitor.exit();
            }
        }
    }

    @Override
    public long load(long index) {
        long offset = index << shift;
        int page = (int) (offset >>> Pages.SHIFT);
        long evictions = mapping.evictions();
        if (mapping.allows(page, page + 1, Mapping.GUARDED_READ)) {
            long bits = ElementType.load(null, mapping.data() + offset, shift);
            if (mapping.evictions() == evictions) return bits;
        }
        monitor.enter();
        try {
            faultOn(page, false);
            return ElementType.load(null, mapping.data() + offset, shift);
        } finally {
            monitor.exit();
        }
    }

    @Override
    public void store(long index, long bits) {
        int page = (int) (index << shift >>> Pages.SHIFT);
        monitor.enter();
        try {
            if (!mapping.allows(page, page + 1, Mapping.GUARDED_WRITE)) faultOn(page, true);
            Mapping.store(mapping.data(), mapping.cards(), index, shift, bits);
        } finally {
            monitor.exit();
        }
    }

    @Override
    public void prefetch(int fromPage, int toPage) {
        monitor.enter();
        try {
            checkLive();
            faults.prefetch(region, fromPage, toPage);
        } finally {
            monitor.exit();
        }
    }

    @Override
    public Lock lockOf(int page) {
        PageLock kept = pageLocks[page % PAGE_LOCKS_KEPT];
        if (kept == null || kept.page != page) {
            LockCalls calls =
                    new LockCalls(monitor, protocols, LockKind.ELEMENTS, "array " + region.serial() + ", page " + page);
            kept = new PageLock(page, new ClusterLock(calls, false));
            pageLocks[page % PAGE_LOCKS_KEPT] = kept;
        }
        return kept.lock;
    }

    @Override
    public void free() {
        monitor.enter();
        try {
            if (!region.isFreed()) coherence.reshuffle().free(region);
            monitor.await(() -> coherence.reshuffle().hasFreed(region));
        } finally {
            monitor.exit();
        }
    }

    private void faultOn(int page, boolean write) {
        obtain(page, page + 1, write);
        faults.allow(region, page, page + 1, write);
    }

    private void obtain(int fromPage, int toPage, boolean write) {
        checkLive();
        Miss miss = faults.begin(region, fromPage, toPage, write);
        try {
            makeRoom(fromPage, toPage, write);
            faults.fetch(region, miss);
            // This thread is likely to be back for those, and is a better reader of them than one that must be woken.
            if (faults.hasPagesQueued()) monitor.scheduler().expectNoRequests();
            monitor.await(miss);
            checkLive();
        } finally {
            faults.end(miss);
        }
    }

    /** Another thread's copy or span may be about to end, so a lack of room must last a little to count. */
    private void makeRoom(int fromPage, int toPage, boolean write) {
        int refusals = 0;
        while (true) {
            Room room = faults.makeRoom(region, fromPage, toPage, write);
            if (room == Room.MADE) return;
            if (room == Room.NONE && ++refusals > ROOM_RETRIES) {
                throw faults.refusal(region, fromPage, toPage, write, name);
            }
            if (room == Room.AFTER_RELEASE) {
                boolean[] published = {false};
                coherence.releaser().publish(() -> published[0] = true);
                monitor.await(() -> published[0]);
            } else {
                monitor.sleep(ROOM_RETRY_NS);
            }
            checkLive();
        }
    }

    private void checkLive() {
        monitor.checkUsable();
        if (region.isFreed()) throw new IllegalStateException("the array \"" + name + "\" has been freed");
    }
}
