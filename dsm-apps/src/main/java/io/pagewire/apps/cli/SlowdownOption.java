package io.pagewire.apps.cli;

import io.pagewire.apps.kernel.Inputs;
import io.pagewire.net.fabric.Profile;
import io.pagewire.net.fabric.live.Calibration;
import java.io.IOException;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that says how much slower than its hardware a live fabric runs. */
final class SlowdownOption {
    @Option(
            names = "--slowdown",
            paramLabel = "FACTOR",
            description = "Make every delay of the fabric this many times as long (default: the least of 1, 2, 5, "
                    + "10... that this host keeps in a trial).")
    private @Nullable Integer factor;

    boolean isGiven() {
        return factor != null;
    }

    /** Returns the slowdown for a job of so many nodes. Unless it was given, this runs the trial. */
    IntUnaryOperator choose(Profile profile) throws IOException, InterruptedException {
        if (factor == null) return Calibration.of(profile)::slowdownFor;
        int given = factor;
        Inputs.requireRange("--slowdown", given, 1, Calibration.MAX_SLOWDOWN);
        return nodes -> given;
    }
}
