package io.pagewire.net.sim;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** A real thread that carries one simulated thread in each run. Idle carriers are shared by all simulations. */
final class Carrier extends Thread {
    private static final String IDLE_NAME = "pagewire-sim-idle";
    private static final BlockingQueue<Carrier> IDLE = new ArrayBlockingQueue<>(256);

    final Baton baton = new Baton(this);
    private volatile @Nullable SimThread passenger;

    private Carrier() {
        super(null, null, IDLE_NAME, 0, false);
        setDaemon(true);
    }

    /** Returns a carrier that runs the thread once it is given the baton. */
    static Carrier hire(SimThread thread) {
        Carrier carrier = IDLE.poll();
        if (carrier == null) {
            carrier = new Carrier();
            carrier.start();
        }
        carrier.passenger = thread;
        carrier.setName(thread.name);
        return carrier;
    }

    /** Takes back a carrier whose thread has ended. */
    void dismiss() {
        passenger = null;
        setName(IDLE_NAME);
        if (!IDLE.offer(this)) baton.give();
    }

    @Override
    public void run() {
        boolean isHired = true;
        while (isHired) isHired = carryNext();
    }

    private boolean carryNext() {
        baton.take();
        SimThread thread = passenger;
        if (thread != null) thread.run();
        return thread != null;
    }

    /** A real interrupt would wake a suspended thread at a moment that the seed did not choose. */
    @Override
    public void interrupt() {
        SimThread thread = passenger;
        if (thread == null) return;
        if (thread.isSuspended()) thread.interruptLater();
        else super.interrupt();
    }

    @Override
    public boolean isInterrupted() {
        SimThread thread = passenger;
        return super.isInterrupted() || (thread != null && thread.isInterruptPending());
    }
}
