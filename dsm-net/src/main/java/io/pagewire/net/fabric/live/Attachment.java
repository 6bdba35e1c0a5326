package io.pagewire.net.fabric.live;

import io.pagewire.net.Host;
import io.pagewire.net.Machine;
import io.pagewire.net.PunctualMachine;
import io.pagewire.net.Scheduler;
import io.pagewire.net.drive.Driver;
import io.pagewire.net.secure.MismatchException;
import io.pagewire.net.secure.Mismatches;
import java.net.InetSocketAddress;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The machine on a node's real socket. It drives the node's own machine with what the fabric delivers. */
final class Attachment implements PunctualMachine {
    /** Long enough to wake the service thread, and through it a waiter. */
    private static final long ALERT_NS = 300_000;

    private static final int MAX_RECEIVED_PER_POLL = 64;

    final Uplink uplink;

    private final Host host;
    private final int nodes;
    private final FabricHost.Failures failures;
    private final Driver driver = new Driver(
            error -> LoggerFactory.getLogger(Attachment.class).error("the node could not handle an error", error));
    private final Frame arrived = new Frame();
    private final Mismatches mismatches;
    private final LongArrayList holds = new LongArrayList();
    private @Nullable FabricPort port;
    private @Nullable Throwable earlyError;
    private Lateness beforeJoin = Lateness.NONE;
    private int stretch = 1;

    // When the stretch last changed, on the host's clock and on the protocol's.
    private long stretchedNs;
    private long protocolBaseNs;

    private boolean isAlert;
    private boolean isFinished;
    private boolean isPollOwed;

    Attachment(
            Host host,
            InetSocketAddress router,
            Applicant applicant,
            long key,
            long joinTimeoutNs,
            FabricHost.Failures failures) {
        this.host = host;
        this.failures = failures;
        mismatches = Mismatches.of(host.port());
        nodes = applicant.nodes();
        stretchedNs = host.nanoTime();
        protocolBaseNs = stretchedNs;
        uplink = new Uplink(host, router, applicant, key, joinTimeoutNs, this::lateness);
    }

    /** Returns the port, once the node has a seat. */
    @Nullable
    FabricPort port() {
        return port;
    }

    /** Returns why the node got no seat. */
    RuntimeException refusal() {
        if (earlyError instanceof MismatchException e) return failures.of(String.valueOf(e.getMessage()), false);
        String trouble = Objects.requireNonNullElse(uplink.trouble(), "cannot reach the fabric: " + earlyError);
        String notice = uplink.unansweredHellos() > 0 ? mismatches.lastNotice() : null;
        return failures.of(notice == null ? trouble : notice + "; " + trouble, false);
    }

    void start(Machine machine) {
        driver.start(machine);
    }

    void onJoined(int rank) {
        beforeJoin = beforeJoin.plus(lateness());
        uplink.onJoined(rank);
        updateStretch();
    }

    Lateness lateness() {
        if (port == null) return Lateness.NONE;
        return port.processor.lateness().plus(Lateness.ofDrops(uplink.drops())).minus(beforeJoin);
    }

    /** Sends what the owner has queued. */
    void flush() {
        if (!mustAnswer()) return;
        driver.poll(protocolNs());
        isPollOwed = true;
    }

    void setThreads(Processor processor, int calling, int computing) {
        if (processor.hasArrivals()) {
            // An arrival that is due to have begun did so in the old state.
            processor.delayNs(uplink.nowNs());
            isPollOwed = true;
        }
        processor.setThreads(calling, computing);
    }

    /** Keeps the owner until exactly this time on the router's clock, and measures how much longer it took. */
    void holdUntil(Processor processor, long untilNs) {
        if (uplink.nowNs() - untilNs >= 0) return;
        holds.addLong(untilNs);
        isPollOwed = true;
        try {
            host.await(() -> uplink.nowNs() - untilNs >= 0 || isFinished);
            processor.onOverslept(Math.max(0, uplink.nowNs() - untilNs));
        } finally {
            holds.fastUnorderedRemoveLong(untilNs);
        }
    }

    @Override
    public void onDatagram(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long nowNs) {
        if (!arrived.wrap(buffer, offset, length)) {
            mismatches.onUnreadable(from, buffer, offset, length, uplink.unansweredHellos(), nowNs);
            return;
        }
        if (uplink.onFrame(arrived) && port != null) port.onArrival(arrived);
        updateStretch();
        Terms terms = uplink.terms();
        if (port != null || terms == null) return;
        port = new FabricPort(uplink, terms, nodes, host.port().receiveBufferBytes(), this::onReceived);
    }

    private void onReceived(InetSocketAddress from, DirectBuffer buffer, int offset, int length, long unusedNs) {
        driver.onDatagram(from, buffer, offset, length, protocolNs());
    }

    /** The node's timers run on this clock, which is slow by the stretch. */
    private long protocolNs() {
        return protocolBaseNs + (host.nanoTime() - stretchedNs) / stretch;
    }

    private void updateStretch() {
        if (stretch == uplink.stretch()) return;
        protocolBaseNs = protocolNs();
        stretchedNs = host.nanoTime();
        stretch = uplink.stretch();
    }

    @Override
    public boolean hasWork() {
        return !isFinished && (isPollOwed || mustAnswer());
    }

    private boolean mustAnswer() {
        return driver.hasWork() && !isReading();
    }

    /** Returns whether the processor is amid a batch of arrivals, and so runs neither the protocol nor a waiter. */
    boolean isReading() {
        return !isFinished && port != null && port.processor.isInBatch();
    }

    /** Returns the time until the node's machine must be polled, on its own clock. */
    private long timerNs() {
        return isReading() ? Scheduler.FOREVER : driver.delayNs(protocolNs());
    }

    @Override
    public long poll(long nowNs) {
        isPollOwed = false;
        long delayNs = uplink.poll(nowNs);
        long exactDelayNs = port == null ? Scheduler.FOREVER : drive(port, nowNs);
        String trouble = uplink.trouble();
        if (trouble != null) {
            driver.onError(failures.of(trouble, true));
            driver.poll(protocolNs());
        }
        // A node that has its seat but no machine yet stays, to tell that machine.
        isFinished = driver.isFinished()
                || (port == null ? trouble != null || earlyError != null : trouble != null && driver.isRunning());
        if (isFinished) uplink.leave();
        long timerNs = timerNs();
        if (timerNs < delayNs) delayNs = Math.min(delayNs, timerNs * stretch);
        isAlert = exactDelayNs <= ALERT_NS;
        return Math.min(delayNs, isAlert ? exactDelayNs : exactDelayNs - ALERT_NS);
    }

    /** Hands over what has been received, and returns the time from the poll to the next thing that must be exact. */
    private long drive(FabricPort seated, long polledNs) {
        Processor processor = seated.processor;
        for (int i = 0; i < MAX_RECEIVED_PER_POLL; i++) {
            long beforeNs = uplink.nowNs();
            if (processor.delayNs(beforeNs) > 0) break;
            processor.receive(beforeNs);
            if (mustAnswer()) driver.poll(protocolNs());
            processor.onHandled(uplink.nowNs());
        }
        if (mustAnswer() || timerNs() == 0) driver.poll(protocolNs());
        long nowNs = uplink.nowNs();
        long delayNs = processor.delayNs(nowNs);
        for (int i = 0; i < holds.size(); i++) {
            if (holds.getLong(i) - nowNs > 0) delayNs = Math.min(delayNs, holds.getLong(i) - nowNs);
        }
        return delayNs == Scheduler.FOREVER ? delayNs : Math.max(0, delayNs) + (host.nanoTime() - polledNs);
    }

    @Override
    public boolean isAlert() {
        return isAlert;
    }

    @Override
    public void onError(Throwable error) {
        if (earlyError == null) earlyError = error;
        driver.onError(error);
    }

    @Override
    public boolean isFinished() {
        return isFinished;
    }
}
