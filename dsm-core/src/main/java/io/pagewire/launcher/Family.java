package io.pagewire.launcher;

import io.pagewire.DsmConfig.Launcher;
import java.util.Optional;

/** The variables of one kind of launcher. */
interface Family {
    /**
     * The names that go with a launcher.
     *
     * @param title what users call it
     * @param size the variable with the number of ranks
     * @param passing how to give every rank a variable, which stands for the {@code %s}
     */
    record Names(Launcher launcher, String title, String rank, String size, String passing) {}

    Names names();

    /** Returns whether there are variables that only this launcher sets. */
    boolean isEvident(Environment environment);

    /** Returns whether there are variables that point to it, as long as no other launcher accounts for them. */
    boolean isLikely(Environment environment);

    /** Returns whether the launcher says that all of so many ranks are on this machine. */
    default boolean isOnOneMachine(Environment environment, int size) {
        return false;
    }

    /** Returns a text that all ranks of this job have, and no job that runs beside it. */
    default Optional<String> jobId(Environment environment) {
        return Optional.empty();
    }

    /** Returns the host of rank 0, if the launcher tells. */
    default Optional<String> firstHost(Environment environment) {
        return Optional.empty();
    }

    /** Returns the port that the user gave the launcher for traffic between hosts. */
    default Optional<String> port(Environment environment) {
        return Optional.empty();
    }

    /** Says why neither {@link #isOnOneMachine} nor {@link #firstHost} found rank 0. */
    default String whyNoHost(Environment environment) {
        return "does not say which host has rank 0";
    }
}
