package io.pagewire.net.udp;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The lock on a node's protocol state. The service thread goes before application threads, and those before pollers:
 * either of the latter may ask again at once and for ever.
 */
final class Ownership {
    /** Outlasts a usual turn of the owner, which is far shorter than parking and being woken. */
    private static final int SPINS = 300;

    /** The owner's thread id, or 0. Storing a reference instead would run the collector's barriers. */
    private final AtomicLong owner = new AtomicLong();

    /** Where contenders sleep. The JDK's locks would allocate a node for each. */
    private final Object bed = new Object();

    private final AtomicInteger contenders = new AtomicInteger();
    private volatile boolean isServiceWaiting;
    private volatile int sleepers;

    void take() {
        if (isServiceWaiting || !tryTake()) contend(false);
    }

    void takeForService() {
        if (tryTake()) return;
        isServiceWaiting = true;
        contend(true);
        isServiceWaiting = false;
    }

    boolean tryTakeForPolling() {
        return !isContended() && tryTake();
    }

    void release() {
        owner.set(0);
        if (sleepers == 0) return;
        synchronized (bed) {
            bed.notify();
        }
    }

    boolean isContended() {
        return contenders.get() > 0;
    }

    boolean isMine() {
        return owner.get() == threadId();
    }

    private void contend(boolean isService) {
        if (isMine()) throw new IllegalStateException("enter is not reentrant");
        contenders.incrementAndGet();
        boolean isTaken = false;
        for (int i = 0; i < SPINS && !isTaken; i++) {
            Thread.onSpinWait();
            isTaken = (isService || !isServiceWaiting) && tryTake();
        }
        if (!isTaken) sleepUntilTaken();
        contenders.decrementAndGet();
    }

    private boolean tryTake() {
        return owner.get() == 0 && owner.compareAndSet(0, threadId());
    }

    private void sleepUntilTaken() {
        boolean wasInterrupted = false;
        synchronized (bed) {
            sleepers++;
            while (!tryTake()) {
                try {
                    bed.wait();
                } catch (InterruptedException e) {
                    wasInterrupted = true;
                }
            }
            sleepers--;
        }
        if (wasInterrupted) Thread.currentThread().interrupt();
    }

    @SuppressWarnings("deprecation") // Its successor is missing from Java 17.
    private static long threadId() {
        return Thread.currentThread().getId();
    }
}
