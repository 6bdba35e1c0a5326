package io.pagewire.net.sim;

/** Says how long a modelled processor takes for what the simulated threads compute. One thread runs at a time. */
public interface ComputeClock {
    /** Notes that the calling thread goes on with its own code. */
    void start();

    /** Returns the modelled nanoseconds that the calling thread has computed since it last called {@link #start}. */
    double stop();

    /** Returns the length of a modelled cycle, the unit of the protocol's own work. */
    double cycleNs();
}
