package io.pagewire.net.sim;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Machine;
import io.pagewire.net.drive.AbstractHost;
import io.pagewire.net.drive.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** One simulated node. Its machine is driven by events, which run only while no thread is an owner. */
final class SimHost extends AbstractHost {
    // Reading takes time, or no receive buffer would ever fill.
    private static final int READ_NS = 200;
    private static final int READ_BYTES_PER_NS = 2;
    private static final int MAX_BATCH_NS = 16_000;

    /** Keeps time moving under a machine that always asks to be polled at once. */
    private static final int MIN_POLL_DELAY_NS = 100;

    private final Timeline timeline;
    private final Dispatcher dispatcher;
    private final SimPort port;
    private final Driver driver;
    private final Event turn = new Event(this::takeTurn);
    private final List<SimThread> waiters = new ArrayList<>();
    private long busyUntilNs;
    private long pausedUntilNs;
    private boolean isOwned;

    SimHost(Timeline timeline, Dispatcher dispatcher, Network network) {
        this.timeline = timeline;
        this.dispatcher = dispatcher;
        driver = new Driver(dispatcher::fail);
        port = network.addPort(this::scheduleTurn);
    }

    @Override
    public DatagramPort port() {
        return port;
    }

    @Override
    protected void startDriving(Machine machine) {
        driver.start(machine);
        dispatcher.setMachineRunning(port.number, true);
    }

    @Override
    public boolean isStopped() {
        return driver.isFinished();
    }

    @Override
    public long nanoTime() {
        return timeline.nowNs();
    }

    @Override
    public void enter() {
        if (isOwned && !dispatcher.isHalting()) throw new IllegalStateException("enter is not reentrant");
        dispatcher.maybePreempt();
        own();
    }

    @Override
    public void exit() {
        if (dispatcher.isHalting()) {
            isOwned = false;
            return;
        }
        checkOwner();
        settle();
        setOwned(false);
    }

    @Override
    public Object currentThread() {
        SimThread thread = dispatcher.current();
        return thread == null ? Thread.currentThread() : thread;
    }

    @Override
    public void fork(String name, Runnable body) {
        if (isOwned && !dispatcher.isHalting()) throw new IllegalStateException("an owner must not fork");
        dispatcher.fork(port.number, name, body);
    }

    @Override
    protected void checkOwner() {
        if (!isOwned && !dispatcher.isHalting()) throw new IllegalStateException("the caller is not the owner");
    }

    @Override
    protected void block(BooleanSupplier condition, long timeoutNs) {
        SimThread thread = dispatcher.current();
        if (thread == null) throw new IllegalStateException("only a simulated thread can wait");
        // Scheduled before the exit, which may already wake it.
        timeline.schedule(thread.resumption, timeoutNs);
        thread.condition = condition;
        waiters.add(thread);
        exit();
        try {
            dispatcher.suspend(thread);
        } finally {
            thread.condition = null;
            waiters.remove(thread);
        }
        own();
    }

    void crash() {
        port.close();
    }

    void pause(long durationNs) {
        pausedUntilNs = Math.max(pausedUntilNs, timeline.afterNs(durationNs));
    }

    private void own() {
        SimThread thread = dispatcher.current();
        while (thread != null && pausedUntilNs > nanoTime()) dispatcher.sleep(thread, pausedUntilNs - nanoTime());
        setOwned(true);
    }

    private void setOwned(boolean isOwned) {
        this.isOwned = isOwned;
        SimThread thread = dispatcher.current();
        if (thread != null) thread.ownedHosts += isOwned ? 1 : -1;
    }

    private void takeTurn() {
        if (pausedUntilNs > nanoTime()) {
            timeline.schedule(turn, pausedUntilNs - nanoTime());
            return;
        }
        isOwned = true;
        if (busyUntilNs <= nanoTime()) readBatch();
        if (driver.delayNs(nanoTime()) == 0) driver.poll(nanoTime());
        settle();
        isOwned = false;
    }

    private void readBatch() {
        long spentNs = 0;
        while (spentNs < MAX_BATCH_NS && !port.inbox.isEmpty()) {
            spentNs += readNs(port.inbox.read(driver, nanoTime())) + port.group.takeSpentNs();
        }
        busyUntilNs = timeline.afterNs(spentNs);
    }

    static int readNs(int length) {
        return READ_NS + length / READ_BYTES_PER_NS;
    }

    /** Does what every owner does last. */
    private void settle() {
        if (driver.hasWork()) driver.poll(nanoTime());
        if (driver.isFinished()) {
            port.close();
            timeline.cancel(turn);
            dispatcher.setMachineRunning(port.number, false);
        }
        scheduleTurn();
        for (int i = 0; i < waiters.size(); i++) {
            SimThread waiter = waiters.get(i);
            if (waiter.condition != null && waiter.condition.getAsBoolean()) dispatcher.wake(waiter);
        }
    }

    private void scheduleTurn() {
        if (!driver.isRunning()) return;
        timeline.hasten(turn, Math.max(MIN_POLL_DELAY_NS, driver.delayNs(nanoTime())));
        if (!port.inbox.isEmpty()) timeline.hasten(turn, Math.max(0, busyUntilNs - nanoTime()));
    }
}
