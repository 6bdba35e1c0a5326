package io.pagewire.net.sim;

import io.pagewire.net.fabric.Profile;
import java.util.function.LongSupplier;

/**
 * A host that takes the time of a profile's node.
 *
 * <p>A thread runs its own code in an instant, and pays for it at its next call: it is suspended until a processor has
 * given it that much time, and the host serves requests meanwhile. The protocol runs in an instant too. What it sends
 * leaves, and its caller goes on, when a processor would have got that far.
 */
final class ModelledHost extends SimHost {
    // The runtime's own work, on top of the profile's overheads.
    private static final int CALL_CYCLES = 150;
    private static final int DATAGRAM_CYCLES = 300;

    /** A checksum, and copies into the message, the stream and the datagram. */
    private static final double SENT_BYTE_CYCLES = 2.5;

    /** A checksum, and copies into the message and the page. */
    private static final double READ_BYTE_CYCLES = 2;

    private static final int MAX_BATCH_DATAGRAMS = 16;

    private final Profile profile;
    private final ComputeClock clock;
    private final Processors processors;
    private LongSupplier workCycles = () -> 0;
    private long chargedCycles;
    private long workedNs;
    private long owedInterruptNs;

    ModelledHost(Timeline timeline, Dispatcher dispatcher, Network network, Profile profile, ComputeClock clock) {
        super(timeline, dispatcher, network);
        this.profile = profile;
        this.clock = clock;
        processors = new Processors(profile.processorsPerNode(), timeline);
    }

    @Override
    void chargeFor(LongSupplier cycles) {
        workCycles = cycles;
    }

    @Override
    long workedNs() {
        return workedNs;
    }

    @Override
    public long nanoTime() {
        if (dispatcher.isCallerSimulated() && !isOwned()) {
            payForComputing();
            clock.start();
        }
        return timeline.nowNs();
    }

    @Override
    public void enter() {
        dispatcher.requireSimulatedCaller();
        super.enter();
        occupy(0, CALL_CYCLES);
    }

    @Override
    void beforeOwning() {
        payForComputing();
    }

    @Override
    public void exit() {
        super.exit();
        SimThread thread = dispatcher.current();
        if (thread != null) thread.notBeforeNs = processors.protocolUntilNs();
        clock.start();
    }

    @Override
    public void fork(String name, Runnable body) {
        if (dispatcher.isRunning()) {
            // The new thread must not begin before its parent got here.
            enter();
            exit();
        }
        super.fork(name, () -> {
            clock.start();
            body.run();
            payForComputing();
        });
    }

    private void payForComputing() {
        SimThread thread = dispatcher.current();
        if (thread == null) return;
        double ns = clock.stop();
        long waitNs = thread.notBeforeNs - timeline.nowNs();
        if (ns <= 0 && waitNs <= 0) return;
        if (waitNs <= 0) processors.compute(thread, ns);
        else timeline.schedule(ns > 0 ? new Event(() -> processors.compute(thread, ns)) : thread.resumption, waitNs);
        dispatcher.suspend(thread);
    }

    @Override
    long busyUntilNs() {
        return processors.protocolUntilNs();
    }

    @Override
    void serve() {
        long nowNs = timeline.nowNs();
        if (busyUntilNs() > nowNs) return;
        // A thread that waits polls, if it has a processor. And a handler that is still running reads on.
        boolean isPolling = busyUntilNs() == nowNs || !processors.mustInterrupt(hasWaiters());
        owedInterruptNs = isPolling ? 0 : profile.interruptNs();
        for (int i = 0; i < MAX_BATCH_DATAGRAMS && !port.inbox.isEmpty(); i++) readOne();
        pollIfDue();
        owedInterruptNs = 0;
    }

    @Override
    long pollNotBeforeNs() {
        return busyUntilNs();
    }

    @Override
    public void onRead(int length) {
        occupy(profile.receiveOverheadNs(length), DATAGRAM_CYCLES + READ_BYTE_CYCLES * length);
    }

    @Override
    public long onSend(int length) {
        chargeWork();
        occupy(profile.sendOverheadNs(length), DATAGRAM_CYCLES + SENT_BYTE_CYCLES * length);
        return busyUntilNs();
    }

    @Override
    void chargeWork() {
        long cycles = workCycles.getAsLong();
        if (cycles == chargedCycles) return;
        occupy(0, (double) (cycles - chargedCycles));
        chargedCycles = cycles;
        workedNs = busyUntilNs();
    }

    private void occupy(long ns, double cycles) {
        processors.occupy(owedInterruptNs + ns + Math.round(cycles * clock.cycleNs()));
        owedInterruptNs = 0;
    }
}
