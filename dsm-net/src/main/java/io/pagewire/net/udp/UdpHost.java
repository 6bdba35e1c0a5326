package io.pagewire.net.udp;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Machine;
import io.pagewire.net.PunctualMachine;
import io.pagewire.net.drive.AbstractHost;
import io.pagewire.net.drive.Driver;
import io.pagewire.net.drive.Timeouts;
import io.pagewire.net.udp.Waiters.Waiter;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A host on a UDP socket. A thread that waits polls the socket itself for a while, and then parks. Whenever none polls,
 * a daemon service thread answers.
 */
public final class UdpHost extends AbstractHost {
    private static final int MAX_BATCH_READS = 64;
    private static final int MAX_BATCH_BYTES = 128 * 1024;

    private final Ownership ownership = new Ownership();
    private final Waiters waiters = new Waiters();
    private final Driver driver = new Driver(error -> report("the node could not handle an error", error));
    private final UdpPort port;
    private final SpinPolicy spinPolicy;
    private final Thread service;
    private final Watch watch;

    /** How many application threads poll. They run the timers too, so the service thread need not know of those. */
    private int pollers;

    private @Nullable PunctualMachine punctual;
    private volatile boolean isStopped;

    UdpHost(UdpSocket socket, InetSocketAddress address, UdpOptions options) throws IOException {
        port = new UdpPort(socket, address, options);
        if (options.secret() != null) seal(options.secret(), new SecureRandom());
        spinPolicy = new SpinPolicy(options.localProcesses());
        service = new Thread(this::serve, options.threadName());
        service.setDaemon(true);
        watch = new Watch(socket, service);
    }

    /**
     * Opens a socket, which without a secret must be on loopback. Port 0 picks a free one.
     *
     * @throws java.net.BindException if the port is taken
     */
    public static UdpHost bind(InetSocketAddress address, UdpOptions options) throws IOException {
        if (!options.allows(address)) throw new IOException(UdpPort.refusal(address));
        UdpSocket socket = Sockets.open(options.io(), address.getAddress() instanceof Inet6Address);
        try {
            return new UdpHost(socket, address, options);
        } catch (IOException | RuntimeException | Error e) {
            socket.close();
            throw e;
        }
    }

    @Override
    protected DatagramPort barePort() {
        return port;
    }

    /** Replaces {@link UdpOptions#localProcesses}, once it is known who else runs here. */
    public void setLocalProcesses(int count) {
        spinPolicy.setLocalProcesses(count);
    }

    /** Names the interface for multicast by its address, which a port that listens on all cannot know. */
    public void setMulticastSource(InetAddress local) {
        port.setMulticastSource(local);
    }

    @Override
    protected void startDriving(Machine machine) {
        driver.start(machine);
        if (machine instanceof PunctualMachine timed) punctual = timed;
        try {
            service.start();
        } catch (OutOfMemoryError noThread) {
            driver.stop();
            shutDown();
            throw noThread;
        }
    }

    /** Stops the host although its machine has not finished, or was never started. Not for the owner. */
    public void close() {
        enter();
        try {
            boolean wasStarted = driver.isRunning() || driver.isFinished();
            driver.stop();
            if (!wasStarted) shutDown();
            if (!isStopped) watch.wake();
            await(this::isStopped);
        } finally {
            exit();
        }
    }

    @Override
    public boolean isStopped() {
        return isStopped;
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public void enter() {
        ownership.take();
    }

    @Override
    public void exit() {
        checkOwner();
        try {
            if (watch.isLookOverdue()) lookIfUnpolled(nanoTime());
            settle();
        } finally {
            release();
        }
    }

    @Override
    public void pass() {
        if (watch.isLookOverdue()) super.pass();
    }

    @Override
    public void look() {
        long nowNs = nanoTime();
        watch.prolongStreak(nowNs);
        lookIfUnpolled(nowNs);
    }

    private void lookIfUnpolled(long nowNs) {
        if (pollers > 0) return;
        if (takeTurn(nowNs)) handOverTimers(nowNs);
    }

    @Override
    public void expectNoRequests() {
        watch.expectNoRequests();
    }

    @Override
    public Object currentThread() {
        return Thread.currentThread();
    }

    @Override
    public void fork(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    protected void checkOwner() {
        if (!ownership.isMine()) throw new IllegalStateException("the caller is not the owner");
    }

    @Override
    protected void block(BooleanSupplier condition, long timeoutNs) {
        long startNs = nanoTime();
        Waiter waiter = waiters.add(condition);
        try {
            if (!driver.isRunning()) {
                settle();
                park(waiter, timeoutNs, startNs);
                return;
            }
            long activeNs = poll(waiter, timeoutNs, startNs);
            if (waiter.isWoken()) {
                spinPolicy.onWaited(0, true);
            } else {
                park(waiter, timeoutNs, startNs);
                spinPolicy.onWaited(nanoTime() - activeNs, waiter.isWoken());
            }
        } finally {
            waiters.remove(waiter);
        }
    }

    /**
     * Drives the socket for as long as that is worth a core, and returns when something last came. Others may become
     * the owner between two turns.
     */
    private long poll(Waiter waiter, long timeoutNs, long startNs) {
        int rivals = ++pollers;
        boolean isOwner = true;
        try {
            if (driver.hasWork()) driver.poll(startNs);
            finishPoll();
            // After sending, so that its system call passes while the request travels.
            if (rivals == 1) watch.onPollingBegun(startNs);
            long activeNs = nanoTime();
            for (long nowNs = activeNs; isWaiting(waiter, timeoutNs, startNs, nowNs); nowNs = nanoTime()) {
                isOwner = isOwner || takeForPolling(nowNs);
                if (isOwner) {
                    boolean hasRead = takeTurn(nowNs);
                    if (waiter.isWoken() || !driver.isRunning() || (punctual != null && !isAlert())) break;
                    if (hasRead) activeNs = nanoTime();
                    rivals = pollers;
                    isOwner = false;
                    release();
                }
                if (punctual != null) {
                    SpinPolicy.pauseAlert();
                } else if (activeNs - nowNs < 0 && !spinPolicy.pause(nowNs - activeNs, rivals, nowNs)) {
                    break;
                }
            }
            return activeNs;
        } finally {
            if (!isOwner) ownership.take();
            if (--pollers == 0 && !isStopped) {
                long nowNs = nanoTime();
                watch.onPollingEnded(waiters.isAnyWaiting(), nowNs);
                handOverTimers(nowNs);
            }
        }
    }

    /** A poller gives way to other threads, but nobody else reads the socket while it is there. */
    private boolean takeForPolling(long nowNs) {
        if (ownership.tryTakeForPolling()) return true;
        if (!watch.isLookLongOverdue(nowNs)) return false;
        ownership.take();
        return true;
    }

    private void park(Waiter waiter, long timeoutNs, long startNs) {
        waiter.willPark();
        release();
        for (long nowNs = nanoTime(); isWaiting(waiter, timeoutNs, startNs, nowNs); nowNs = nanoTime()) {
            LockSupport.parkNanos(this, Timeouts.leftNs(timeoutNs, startNs, nowNs));
        }
        ownership.take();
    }

    private static boolean isWaiting(Waiter waiter, long timeoutNs, long startNs, long nowNs) {
        return !waiter.isWoken()
                && !Thread.currentThread().isInterrupted()
                && Timeouts.leftNs(timeoutNs, startNs, nowNs) > 0;
    }

    /** Reads a batch, runs the timers that are due, and returns whether anything had come. */
    private boolean takeTurn(long nowNs) {
        if (!driver.isRunning()) return false;
        watch.onLook(nowNs);
        boolean isDue = driver.delayNs(nowNs) == 0;
        boolean hasRead = readBatch(isDue, nowNs);
        // Every owner leaves its work done, so only an arrival or a timer can have made more.
        if (isDue || driver.isPollOwed()) {
            driver.poll(nanoTime());
            finishPoll();
        }
        return hasRead;
    }

    private void finishPoll() {
        if (driver.isFinished()) watch.wake();
        port.flush();
        waiters.wakeSatisfied();
    }

    /**
     * A short datagram is answered before the next read, which would mostly find nothing. After a full one more are
     * likely, and before a timer runs, the acknowledgement that it waits for may already be here.
     */
    private boolean readBatch(boolean isTimerDue, long nowNs) {
        int reads = 0;
        int bytes = 0;
        try {
            while (reads < MAX_BATCH_READS && (isTimerDue || bytes < MAX_BATCH_BYTES)) {
                int length = port.receive(driver, nowNs);
                if (length < 0) break;
                reads++;
                bytes += length;
                if (!isTimerDue && length < port.sureDatagramBytes()) break;
            }
        } catch (IOException e) {
            driver.onError(e);
        }
        return reads > 0;
    }

    /** Does what every owner does last. With nothing to do it reads no clock and makes no system call. */
    private void settle() {
        if (driver.hasWork()) {
            long nowNs = nanoTime();
            driver.poll(nowNs);
            if (pollers == 0 || driver.isFinished()) handOverTimers(nowNs);
        }
        port.flush();
        waiters.wakeSatisfied();
    }

    private void release() {
        Thread woken = waiters.takeLastWoken();
        ownership.release();
        LockSupport.unpark(woken);
    }

    private void handOverTimers(long nowNs) {
        if (driver.isFinished() || isAlert()) watch.wake();
        else watch.wakeWithin(driver.delayNs(nowNs), nowNs);
    }

    private boolean isAlert() {
        return punctual != null && punctual.isAlert();
    }

    private void serve() {
        while (!isStopped) {
            boolean mayHaveMore = false;
            boolean mustPoll = false;
            ownership.takeForService();
            try {
                // A poller does this on a core of its own, whereas this thread has often taken somebody else's.
                boolean hasRead = pollers == 0 && takeTurn(nanoTime());
                mayHaveMore = hasRead && !ownership.isContended();
                long nowNs = nanoTime();
                // A waiter that polls for the deadline needs no waking when it has come.
                mustPoll = isAlert() && pollers == 0 && !waiters.rouseOne();
                if (hasRead && spinPolicy.isStreamAfterArrival(nowNs)) waiters.rouseOne();
                if (driver.isFinished()) shutDown();
                else watch.plan(mustPoll ? 0 : driver.delayNs(nowNs), nowNs);
            } catch (RuntimeException | Error e) {
                driver.onError(e);
                mayHaveMore = true;
            } finally {
                release();
            }
            if (mustPoll) {
                SpinPolicy.pauseAlert();
            } else if (!mayHaveMore && !isStopped) {
                watch.sleep();
            }
        }
    }

    private void shutDown() {
        try {
            watch.close();
            port.close();
        } catch (IOException e) {
            report("the socket did not close cleanly", e);
        } finally {
            isStopped = true;
            waiters.wakeSatisfied();
        }
    }

    private static void report(String what, Throwable cause) {
        LoggerFactory.getLogger(UdpHost.class).error(what, cause);
    }
}
