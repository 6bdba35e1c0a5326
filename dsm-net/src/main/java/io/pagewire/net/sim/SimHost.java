package io.pagewire.net.sim;

import io.pagewire.net.DatagramPort;
import io.pagewire.net.Machine;
import io.pagewire.net.drive.AbstractHost;
import io.pagewire.net.drive.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** One simulated node. Its machine is driven by events, which run only while no thread is an owner. */
abstract class SimHost extends AbstractHost implements SimPort.Owner {
    /** Keeps time moving under a machine that always asks to be polled at once. */
    private static final int MIN_POLL_DELAY_NS = 100;

    final Timeline timeline;
    final Dispatcher dispatcher;
    final SimPort port;

    private final Driver driver;
    private final Event turn = new Event(this::takeTurn);
    private final List<SimThread> waiters = new ArrayList<>();
    private long pausedUntilNs;
    private boolean isOwned;

    SimHost(Timeline timeline, Dispatcher dispatcher, Network network) {
        this.timeline = timeline;
        this.dispatcher = dispatcher;
        driver = new Driver(dispatcher::fail);
        port = network.addPort(this);
    }

    /** Lets time pass for a thread that is about to become the owner. */
    abstract void beforeOwning();

    /** Returns the time before which nothing more is read. */
    abstract long busyUntilNs();

    /** Reads and polls, as the owner, when no thread does. */
    abstract void serve();

    /** Returns the time before which no timer runs. */
    long pollNotBeforeNs() {
        return 0;
    }

    /** See {@link Simulation#chargeFor}. */
    void chargeFor(LongSupplier cycles) {}

    /** Lets time pass for the machine's work so far. */
    void chargeWork() {}

    /** Returns when the machine last did work that it was charged for. */
    long workedNs() {
        return 0;
    }

    @Override
    protected DatagramPort barePort() {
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
        dispatcher.checkNotHalting();
        beforeOwning();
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

    final boolean isOwned() {
        return isOwned;
    }

    final boolean hasWaiters() {
        return !waiters.isEmpty();
    }

    @Override
    public void onArrival() {
        scheduleTurn();
    }

    void crash() {
        port.close();
    }

    void pause(long durationNs) {
        pausedUntilNs = Math.max(pausedUntilNs, timeline.afterNs(durationNs));
    }

    private void own() {
        SimThread thread = dispatcher.current();
        while (thread != null && pausedUntilNs > timeline.nowNs()) {
            dispatcher.sleep(thread, pausedUntilNs - timeline.nowNs());
        }
        setOwned(true);
    }

    private void setOwned(boolean isOwned) {
        this.isOwned = isOwned;
        SimThread thread = dispatcher.current();
        if (thread != null) thread.ownedHosts += isOwned ? 1 : -1;
    }

    private void takeTurn() {
        if (pausedUntilNs > timeline.nowNs()) {
            timeline.schedule(turn, pausedUntilNs - timeline.nowNs());
            return;
        }
        isOwned = true;
        serve();
        settle();
        isOwned = false;
    }

    final void readOne() {
        onRead(port.inbox.read(driver, timeline.nowNs()));
    }

    final void pollIfDue() {
        if (driver.delayNs(timeline.nowNs()) == 0) driver.poll(timeline.nowNs());
    }

    /** Does what every owner does last. */
    private void settle() {
        if (driver.hasWork()) driver.poll(timeline.nowNs());
        chargeWork();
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
        long leastNs = Math.max(MIN_POLL_DELAY_NS, pollNotBeforeNs() - timeline.nowNs());
        timeline.hasten(turn, Math.max(leastNs, driver.delayNs(timeline.nowNs())));
        if (!port.inbox.isEmpty()) timeline.hasten(turn, Math.max(0, busyUntilNs() - timeline.nowNs()));
    }
}
