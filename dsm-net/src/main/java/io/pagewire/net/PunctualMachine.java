package io.pagewire.net;

/**
 * A machine that knows when its work will come, and must do it to the microsecond. Its host polls while it is alert,
 * and otherwise leaves the core to others, where for any other machine it would poll in the hope of an answer.
 */
public interface PunctualMachine extends Machine {
    /** Returns whether the deadline of the last {@link #poll} is too near to be met by a thread that sleeps. */
    boolean isAlert();
}
