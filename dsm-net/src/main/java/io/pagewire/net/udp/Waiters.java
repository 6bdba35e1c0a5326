package io.pagewire.net.udp;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The threads that await a condition on one host. For the owner only. */
final class Waiters {
    private final List<Waiter> waiting = new ArrayList<>();
    private final List<Waiter> spare = new ArrayList<>();
    private @Nullable Thread lastWoken;

    /** One thread's wait. */
    static final class Waiter {
        private Thread thread = Thread.currentThread();
        private BooleanSupplier condition = Waiters::never;
        private boolean mayBeParked;
        private volatile boolean isWoken;

        /** May be asked by a thread that is not the owner. */
        boolean isWoken() {
            return isWoken;
        }

        void willPark() {
            mayBeParked = true;
        }
    }

    Waiter add(BooleanSupplier condition) {
        Waiter waiter = spare.isEmpty() ? new Waiter() : spare.remove(spare.size() - 1);
        waiter.thread = Thread.currentThread();
        waiter.condition = condition;
        waiter.mayBeParked = false;
        waiter.isWoken = false;
        waiting.add(waiter);
        return waiter;
    }

    void remove(Waiter waiter) {
        waiting.remove(waiter);
        waiter.condition = Waiters::never;
        spare.add(waiter);
    }

    private static boolean never() {
        return false;
    }

    void wakeSatisfied() {
        for (int i = 0; i < waiting.size(); i++) {
            Waiter waiter = waiting.get(i);
            if (waiter.isWoken || !waiter.condition.getAsBoolean()) continue;
            wake(waiter);
        }
    }

    /** Wakes the latest waiter although its condition does not hold, and returns whether there is one. */
    boolean rouseOne() {
        Waiter waiter = latestUnwoken();
        if (waiter != null) wake(waiter);
        return waiter != null;
    }

    boolean isAnyWaiting() {
        return latestUnwoken() != null;
    }

    private @Nullable Waiter latestUnwoken() {
        for (int i = waiting.size() - 1; i >= 0; i--) {
            if (!waiting.get(i).isWoken) return waiting.get(i);
        }
        return null;
    }

    /**
     * Returns the thread that the owner must unpark once it has left. Unparked sooner, it would often take the owner's
     * core, only to wait for it.
     */
    @Nullable
    Thread takeLastWoken() {
        Thread thread = lastWoken;
        if (thread != null) lastWoken = null;
        return thread;
    }

    private void wake(Waiter waiter) {
        waiter.isWoken = true;
        if (!waiter.mayBeParked) return;
        LockSupport.unpark(lastWoken);
        lastWoken = waiter.thread;
    }
}
