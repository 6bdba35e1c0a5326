package io.pagewire.net.sim;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One simulated application thread. */
final class SimThread {
    final String name;
    final Event resumption;

    /** What it awaits, until it is woken. */
    @Nullable
    BooleanSupplier condition;

    /** How many hosts it owns. It is not suspended while it owns any. */
    int ownedHosts;

    /** When the protocol's work in its last call is over. */
    long notBeforeNs;

    /** When it last ran. */
    long ranNs;

    final int host;

    private final int number;
    private final Runnable body;
    private final Dispatcher dispatcher;
    private @Nullable Carrier carrier;
    private boolean isSuspended = true;
    private boolean isInterruptPending;

    SimThread(int number, int host, String name, Runnable body, Dispatcher dispatcher) {
        this.number = number;
        this.host = host;
        this.name = name;
        this.body = body;
        this.dispatcher = dispatcher;
        resumption = new Event(() -> dispatcher.choose(this));
    }

    boolean hasStarted() {
        return carrier != null;
    }

    Carrier carrier() {
        if (carrier == null) carrier = Carrier.hire(this);
        return carrier;
    }

    void run() {
        // The carrier's last thread may have left an interrupt behind.
        Thread.interrupted();
        isSuspended = false;
        Throwable escaped = null;
        try {
            body.run();
        } catch (Throwable e) {
            escaped = e;
        }
        isSuspended = true;
        condition = null;
        dispatcher.onEnd(this, escaped);
    }

    void onSuspend() {
        isInterruptPending = Thread.interrupted();
        isSuspended = true;
    }

    void onResume() {
        isSuspended = false;
        if (isInterruptPending) Thread.currentThread().interrupt();
        isInterruptPending = false;
    }

    /** Returns whether only a change in its host's state can resume it. */
    boolean waitsWithoutTimeout() {
        return condition != null && !resumption.isScheduled();
    }

    boolean isSuspended() {
        return isSuspended;
    }

    boolean isInterruptPending() {
        return isInterruptPending;
    }

    void interruptLater() {
        isInterruptPending = true;
        if (condition != null) dispatcher.wake(this);
    }

    /** Keeps the order of hash tables that are keyed by thread the same in every replay. */
    @Override
    public int hashCode() {
        return number;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return name + " on host " + host;
    }
}
