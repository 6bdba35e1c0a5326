package io.pagewire.net.udp;

import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import io.netty.util.concurrent.ThreadAwareExecutor;
import io.pagewire.net.drive.Timeouts;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * How the service thread sleeps until a datagram comes, and is kept from waking while application threads poll.
 *
 * <p>On epoll the pollers mute the socket's registration. A selector cannot be changed under a waiting thread, so there
 * the service thread takes short naps instead, for as long as somebody has polled since the last one.
 */
final class Watch implements IoHandlerContext, ThreadAwareExecutor {
    private static final long NAP_NS = 80_000;

    /** Netty's selector loop does not block for less. */
    private static final long MIN_SELECT_NS = 1_000_000;

    private static final long MAX_SLEEP_NS = 3_600_000_000_000L;

    private final Thread thread;
    private final IoHandler handler;
    private final IoRegistration registration;
    private final IoOps listeningOps;
    private final @Nullable IoOps mutedOps;
    private volatile boolean isWoken;
    private volatile boolean isPolled;

    // Written by the owner.
    private boolean wasPolled;
    private boolean isNapping;
    private long plannedAtNs;
    private long plannedDelayNs;

    Watch(UdpSocket socket, Thread thread) throws IOException {
        this.thread = thread;
        listeningOps = socket.listeningOps();
        mutedOps = socket.mutedOps();
        handler = socket.handlerFactory().newHandler(this);
        try {
            registration = handler.register(socket.handle());
            registration.submit(listeningOps);
        } catch (Exception e) {
            handler.destroy();
            throw new IOException("cannot watch the socket", e);
        }
    }

    /** Says, as the owner, whether any application thread polls. */
    void setPolled(boolean isPolled) {
        if (mutedOps != null) {
            registration.submit(isPolled ? mutedOps : listeningOps);
            return;
        }
        this.isPolled = isPolled;
        wasPolled = true;
        if (!isNapping) wake();
    }

    /** Makes sure, as the owner, that the service thread is awake after this delay. */
    void wakeWithin(long delayNs, long nowNs) {
        if (!isNapping && delayNs < Timeouts.leftNs(plannedDelayNs, plannedAtNs, nowNs)) wake();
    }

    void wake() {
        if (isWoken) return;
        isWoken = true;
        handler.wakeup();
    }

    /** Plans the next {@link #sleep}, while the service thread is still the owner. */
    void plan(long delayNs, long nowNs) {
        isWoken = false;
        isNapping = wasPolled || isPolled;
        wasPolled = false;
        plannedAtNs = nowNs;
        plannedDelayNs = Math.min(delayNs, MAX_SLEEP_NS);
    }

    void sleep() {
        // Nothing stops the service thread but the end of its machine, and a pending interrupt would make it spin.
        Thread.interrupted();
        if (isNapping) {
            do {
                LockSupport.parkNanos(this, NAP_NS);
            } while (isPolled && !isWoken && !Thread.interrupted());
        } else if (plannedDelayNs > 0) {
            handler.run(this);
        }
    }

    void close() {
        registration.cancel();
        handler.destroy();
    }

    @Override
    public boolean canBlock() {
        return !isWoken;
    }

    @Override
    public long delayNanos(long nowNs) {
        return Math.max(0, deadlineNanos() - nowNs);
    }

    @Override
    public long deadlineNanos() {
        return plannedAtNs + (mutedOps == null ? Math.max(MIN_SELECT_NS, plannedDelayNs) : plannedDelayNs);
    }

    @Override
    public boolean isExecutorThread(Thread candidate) {
        return thread.equals(candidate);
    }

    /** Netty comes here only to cancel the registration of a host that is closed without having started. */
    @Override
    public void execute(Runnable task) {
        task.run();
    }
}
