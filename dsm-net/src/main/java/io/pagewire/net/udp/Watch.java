package io.pagewire.net.udp;

import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoHandlerContext;
import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import io.netty.util.concurrent.ThreadAwareExecutor;
import io.pagewire.net.drive.Timeouts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * How the service thread sleeps until a datagram comes, and is kept from waking while application threads poll.
 *
 * <p>On epoll the pollers mute the socket's registration, and unmute it as they leave. Those two system calls are a
 * good part of a short exchange, so in a long {@link Streak} the socket is not watched at all, and the service thread
 * naps until the streak has ended. A selector cannot be muted under a waiting thread, so on NIO every poller makes the
 * service thread nap.
 */
final class Watch implements IoHandlerContext, ThreadAwareExecutor {
    private static final long LOOK_PERIOD_NS = 10_000;

    /** Netty's selector loop does not block for less. */
    private static final long MIN_SELECT_NS = 1_000_000;

    private static final long MAX_SLEEP_NS = 3_600_000_000_000L;

    private final Thread thread;
    private final IoHandler handler;
    private final IoHandle handle;
    private IoRegistration registration;
    private final IoOps listeningOps;
    private final @Nullable IoOps mutedOps;
    private volatile boolean isWoken;
    private volatile boolean isPolled;

    // Written by the owner.
    private final Streak streak = new Streak(System.nanoTime());
    private long lookedNs;
    private boolean isMuted;
    private boolean isNapping;
    private long plannedAtNs;
    private long plannedDelayNs;

    Watch(UdpSocket socket, Thread thread) throws IOException {
        this.thread = thread;
        listeningOps = socket.listeningOps();
        mutedOps = socket.mutedOps();
        handler = socket.handlerFactory().newHandler(this);
        handle = socket.handle();
        try {
            registration = register();
        } catch (UncheckedIOException e) {
            handler.destroy();
            throw e.getCause();
        }
    }

    private IoRegistration register() {
        try {
            IoRegistration listening = handler.register(handle);
            listening.submit(listeningOps);
            return listening;
        } catch (Exception e) {
            throw new UncheckedIOException(new IOException("cannot watch the socket", e));
        }
    }

    /** Says, as the owner, that an application thread polls where none did. */
    void onPollingBegun(long nowNs) {
        isPolled = true;
        // Once the service thread naps, it decides when the streak is over. One interruption then costs nothing.
        if (!isNapping) streak.restartIfOver(nowNs);
        streak.onWaitBegun(nowNs);
        setMuted(true);
        if (!isNapping && prefersNaps()) wake();
    }

    /** Says, as the owner, that the last poller has stopped, and whether a thread is left waiting. */
    void onPollingEnded(boolean leavesWaiter, long nowNs) {
        isPolled = false;
        streak.onWaitEnded(leavesWaiter, nowNs);
        setMuted(false);
        if (isNapping && leavesWaiter) wake();
    }

    /** Returns whether arrivals have lain unseen for a while. To any thread but the owner, this is only a hint. */
    boolean isLookOverdue() {
        return isNapping && !isPolled && System.nanoTime() - lookedNs > LOOK_PERIOD_NS;
    }

    /** Returns whether nobody has read the socket for many periods. To any thread but the owner, only a hint. */
    boolean isLookLongOverdue(long nowNs) {
        return nowNs - lookedNs > 10 * LOOK_PERIOD_NS;
    }

    void onLook(long nowNs) {
        lookedNs = nowNs;
    }

    /** Notes that a thread reads the socket between its waits. Waking for it must not be what ends its streak. */
    void prolongStreak(long nowNs) {
        if (!isPolled && !isNapping) streak.restartIfOver(nowNs);
        streak.prolong(nowNs);
    }

    /** Lets the streak outlast a longer gap after the next wait. */
    void expectNoRequests() {
        streak.expectNoRequests();
    }

    /** To any thread but the owner, this is only a hint. */
    private boolean isStreakAlive(long nowNs) {
        return isPolled || streak.goesOn(nowNs);
    }

    private boolean prefersNaps() {
        return mutedOps == null || streak.isLong();
    }

    private void setMuted(boolean isMuted) {
        if (mutedOps == null || isNapping || this.isMuted == isMuted) return;
        this.isMuted = isMuted;
        registration.submit(isMuted ? mutedOps : listeningOps);
    }

    /** Makes sure, as the owner, that the service thread is awake after this delay. */
    void wakeWithin(long delayNs, long nowNs) {
        if (!isNapping && delayNs < Timeouts.leftNs(plannedDelayNs, plannedAtNs, nowNs)) wake();
    }

    void wake() {
        if (isWoken) return;
        isWoken = true;
        if (isNapping) LockSupport.unpark(thread);
        else handler.wakeup();
    }

    /** Plans the next {@link #sleep}, while the service thread is still the owner. */
    void plan(long delayNs, long nowNs) {
        isWoken = false;
        boolean naps = prefersNaps() && isStreakAlive(nowNs);
        if (mutedOps != null && naps != isNapping) {
            // Even a muted registration has the kernel take a lock for each datagram that comes or goes.
            if (naps) registration.cancel();
            else registration = register();
            isMuted = false;
        }
        isNapping = naps;
        setMuted(isPolled);
        plannedAtNs = nowNs;
        // A poller runs the timers, and hands them over as it leaves.
        plannedDelayNs = Math.min(isPolled ? Math.max(delayNs, Streak.MAX_NAP_NS) : delayNs, MAX_SLEEP_NS);
    }

    void sleep() {
        // Nothing stops the service thread but the end of its machine, and a pending interrupt would make it spin.
        Thread.interrupted();
        if (isNapping) {
            do {
                LockSupport.parkNanos(this, streak.napNs());
            } while (isStreakAlive(System.nanoTime()) && !isWoken && !Thread.interrupted());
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
