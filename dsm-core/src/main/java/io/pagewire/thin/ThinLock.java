package io.pagewire.thin;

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

    /** Outlasts a short critical section on another core, which is far cheaper than queueing behind it. */
    private static final int MAX_TRIES = 2_000;

    /** The holder, {@link #FREE}, or null while closed. */
    private final AtomicReference<@Nullable Object> state = new AtomicReference<>();

    private boolean wasTaken;

    public boolean tryTake(Object thread) {
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            Object holder = state.get();
            if (holder == null || holder == thread) return false;
            if (holder == FREE && state.compareAndSet(FREE, thread)) {
                wasTaken = true;
                return true;
            }
        }
        return false;
    }

    /** Returns false if the thread must ask the protocol to release the lock. */
    public boolean tryRelease(Object thread) {
        return state.get() == thread && state.compareAndSet(thread, FREE);
    }

    /** Returns whether it has been taken since this was last asked. Only a hint: a take may be missed. */
    public boolean takeUse() {
        boolean was = wasTaken;
        wasTaken = false;
        return was;
    }

    public void open() {
        state.setRelease(FREE);
    }

    /** Returns the thread that holds the lock by way of this, if any. */
    public @Nullable Object close() {
        Object last = state.get() == null ? null : state.getAndSet(null);
        return last == FREE ? null : last;
    }
}
