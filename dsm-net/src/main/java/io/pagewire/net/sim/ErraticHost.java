package io.pagewire.net.sim;

/** A host that models no machine. Computing takes no time, and the seed decides where threads are preempted. */
final class ErraticHost extends SimHost {
    // Reading takes time, or no receive buffer would ever fill.
    private static final int READ_NS = 200;
    private static final int READ_BYTES_PER_NS = 2;
    private static final int MAX_BATCH_NS = 16_000;

    private long busyUntilNs;
    private long spentNs;

    ErraticHost(Timeline timeline, Dispatcher dispatcher, Network network) {
        super(timeline, dispatcher, network);
    }

    @Override
    void beforeOwning() {
        dispatcher.maybePreempt();
    }

    @Override
    long busyUntilNs() {
        return busyUntilNs;
    }

    @Override
    void serve() {
        if (busyUntilNs <= timeline.nowNs()) {
            while (spentNs < MAX_BATCH_NS && !port.inbox.isEmpty()) readOne();
            busyUntilNs = timeline.afterNs(spentNs);
            spentNs = 0;
        }
        pollIfDue();
    }

    @Override
    public void onRead(int length) {
        spentNs += READ_NS + length / READ_BYTES_PER_NS;
    }

    @Override
    public long onSend(int length) {
        return timeline.nowNs();
    }
}
