package io.pagewire.net.udp;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.AbstractQueuedLongSynchronizer;

/**
 * The lock on a node's protocol state. The service thread goes before application threads, and those before pollers:
 * either of the latter may ask again at once and for ever.
 */
final class Ownership {
    /** Outlasts a usual turn of the owner, which is far shorter than parking and being woken. */
    private static final int SPINS = 300;

    private final Mutex mutex = new Mutex();
    private final AtomicInteger contenders = new AtomicInteger();
    private volatile boolean isServiceWaiting;

    /** Its state is the owner's thread id, or 0. Storing a reference instead would run the collector's barriers. */
    private static final class Mutex extends AbstractQueuedLongSynchronizer {
        private static final long serialVersionUID = 1;

        @Override
        protected boolean tryAcquire(long threadId) {
            return getState() == 0 && compareAndSetState(0, threadId);
        }

        @Override
        protected boolean tryRelease(long unused) {
            setState(0);
            return true;
        }

        @Override
        protected boolean isHeldExclusively() {
            return getState() == threadId();
        }
    }

    void take() {
        if (isServiceWaiting || !mutex.tryAcquire(threadId())) contend(false);
    }

    void takeForService() {
        if (mutex.tryAcquire(threadId())) return;
        isServiceWaiting = true;
        contend(true);
        isServiceWaiting = false;
    }

    boolean tryTakeForPolling() {
        return !isContended() && mutex.tryAcquire(threadId());
    }

    void release() {
        mutex.release(0);
    }

    boolean isContended() {
        return contenders.get() > 0;
    }

    boolean isMine() {
        return mutex.isHeldExclusively();
    }

    private void contend(boolean isService) {
        if (isMine()) throw new IllegalStateException("enter is not reentrant");
        contenders.incrementAndGet();
        boolean isTaken = false;
        for (int i = 0; i < SPINS && !isTaken; i++) {
            Thread.onSpinWait();
            isTaken = (isService || !isServiceWaiting) && mutex.tryAcquire(threadId());
        }
        if (!isTaken) mutex.acquire(threadId());
        contenders.decrementAndGet();
    }

    @SuppressWarnings("deprecation") // Its successor is missing from Java 17.
    private static long threadId() {
        return Thread.currentThread().getId();
    }
}
