package io.pagewire.net.drive;

import io.pagewire.net.DatagramSink;
import io.pagewire.net.Machine;
import io.pagewire.net.Scheduler;
import java.net.InetSocketAddress;
import java.util.function.Consumer;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Calls a {@link Machine} for its host: keeps its deadline, and tells it what its calls threw. For the owner only. */
public final class Driver implements DatagramSink {
    /** A machine that keeps throwing must not take the whole core. */
    private static final long RETRY_NS = 1_000_000;

    private final Consumer<Throwable> onHopeless;
    private @Nullable Machine machine;
    private boolean isStarted;
    private boolean isPollOwed;
    private long polledNs;
    private long pollDelayNs = Scheduler.FOREVER;

    /** Takes what to do when the machine cannot even take an error. It counts as finished then. */
    public Driver(Consumer<Throwable> onHopeless) {
        this.onHopeless = onHopeless;
    }

    public void start(Machine machine) {
        if (isStarted) throw new IllegalStateException("the host has already been started or closed");
        this.machine = machine;
        isStarted = true;
        isPollOwed = true;
    }

    /** Makes no more calls, as if the machine had finished. */
    public void stop() {
        isStarted = true;
        machine = null;
    }

    public boolean isRunning() {
        return machine != null;
    }

    public boolean isFinished() {
        return isStarted && machine == null;
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs) {
        if (machine == null) return;
        isPollOwed = true;
        try {
            machine.onDatagram(from, buffer, offset, length, nowNs);
        } catch (RuntimeException | Error e) {
            onError(e);
        }
    }

    /** Returns whether the machine has been told something since its last poll. */
    public boolean isPollOwed() {
        return isPollOwed;
    }

    /** Returns whether a poll is needed before the deadline. Reads no clock. */
    public boolean hasWork() {
        if (machine == null) return false;
        try {
            return isPollOwed || machine.hasWork();
        } catch (RuntimeException | Error e) {
            onError(e);
            return true;
        }
    }

    public void poll(long nowNs) {
        Machine polled = machine;
        if (polled == null) return;
        isPollOwed = false;
        polledNs = nowNs;
        try {
            pollDelayNs = polled.poll(nowNs);
            // Work that the poll itself made would otherwise wait for the next owner.
            if (polled.hasWork()) pollDelayNs = 0;
        } catch (RuntimeException | Error e) {
            pollDelayNs = RETRY_NS;
            onError(e);
            isPollOwed = false;
        }
        try {
            if (polled.isFinished()) machine = null;
        } catch (RuntimeException | Error e) {
            onError(e);
        }
    }

    /** Returns the time until the next poll is due, which is never negative. */
    public long delayNs(long nowNs) {
        return machine == null ? Scheduler.FOREVER : Timeouts.leftNs(pollDelayNs, polledNs, nowNs);
    }

    public void onError(Throwable error) {
        if (machine == null) return;
        isPollOwed = true;
        try {
            machine.onError(error);
        } catch (RuntimeException | Error e) {
            machine = null;
            onHopeless.accept(e);
        }
    }
}
