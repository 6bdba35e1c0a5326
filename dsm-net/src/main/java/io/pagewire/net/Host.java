package io.pagewire.net;

/** Where one node runs: a scheduler together with the datagram port that it drives. */
public interface Host extends Scheduler {
    /** Returns the bound port. Only the owner may send on it. */
    DatagramPort port();

    /** Begins to drive the machine, also while no application thread waits. Called once, by a non-owner. */
    void start(Machine machine);

    /** Returns whether the machine has finished and the port is closed. Fit to be a condition of {@code await}. */
    boolean isStopped();
}
