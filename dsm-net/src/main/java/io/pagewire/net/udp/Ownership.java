package io.pagewire.net.udp;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The lock on a node's protocol state. The service thread goes before application threads, and those before pollers:
 * either of the latter may ask again at once and for ever.
 */
final class Ownership {
    /** Outlasts a usual turn of the owner, which is far shorter than parking and being woken. */
    private static final int SPINS = 300;

    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicInteger contenders = new AtomicInteger();
    private volatile boolean isServiceWaiting;

    void take() {
        if (isServiceWaiting || !lock.tryLock()) contend(false);
        if (lock.getHoldCount() > 1) {
            lock.unlock();
            throw new IllegalStateException("enter is not reentrant");
        }
    }

    void takeForService() {
        if (lock.tryLock()) return;
        isServiceWaiting = true;
        contend(true);
        isServiceWaiting = false;
    }

    boolean tryTakeForPolling() {
        return contenders.get() == 0 && lock.tryLock();
    }

    void release() {
        lock.unlock();
    }

    boolean isMine() {
        return lock.isHeldByCurrentThread();
    }

    @SuppressWarnings("LockNotBeforeTry") // The caller keeps the lock.
    private void contend(boolean isService) {
        contenders.incrementAndGet();
        boolean isTaken = false;
        for (int i = 0; i < SPINS && !isTaken; i++) {
            Thread.onSpinWait();
            isTaken = (isService || !isServiceWaiting) && !lock.isLocked() && lock.tryLock();
        }
        if (!isTaken) lock.lock();
        contenders.decrementAndGet();
    }
}
