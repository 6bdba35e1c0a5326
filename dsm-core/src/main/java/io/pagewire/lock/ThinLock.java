package io.pagewire.lock;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Lets threads take a lock that nobody else wants with one atomic step, without owning the protocol. While it is open
 * it stands in for the lock's record of its holder, so the protocol closes it before it looks at that record.
 *
 * <p>Such a holder waits for no notices: it opens only once all that the lock promises has taken effect here.
 */
public final class ThinLock {
    private static final Object FREE = new Object();

    /** The holder, {@link #FREE}, or null while closed. */
    private final AtomicReference<@Nullable Object> state = new AtomicReference<>();

    /** A hint for eviction, which may be lost. */
    boolean wasTaken;

    public boolean tryTake(Object thread) {
        if (state.get() != FREE || !state.compareAndSet(FREE, thread)) return false;
        wasTaken = true;
        return true;
    }

    /** Returns false if the thread must ask the protocol to release the lock. */
    public boolean tryRelease(Object thread) {
        return state.get() == thread && state.compareAndSet(thread, FREE);
    }

    void open() {
        state.setRelease(FREE);
    }

    /** Returns the thread that holds the lock by way of this, if any. */
    @Nullable
    Object close() {
        Object last = state.get() == null ? null : state.getAndSet(null);
        return last == FREE ? null : last;
    }
}
