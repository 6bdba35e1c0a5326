package io.pagewire.apps.cli;

import io.pagewire.DsmConfig;
import io.pagewire.apps.kernel.BadInputException;
import io.pagewire.apps.kernel.Inputs;
import io.pagewire.apps.simulate.Compute;
import io.pagewire.apps.simulate.Model;
import io.pagewire.net.fabric.Profile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a run in virtual time. */
final class ModelOptions {
    private static final double MAX_SCALE = 1e6;

    @Mixin
    private FabricOptions fabric = new FabricOptions();

    @Option(
            names = "--compute",
            paramLabel = "MODE",
            description = "How computing takes modelled time: counted (the default) prices each bytecode, and"
                    + " measured scales this machine's processor time.")
    private Compute.@Nullable Mode mode;

    @Option(
            names = "--compute-scale",
            paramLabel = "FACTOR",
            description = "What the time of computing is multiplied by (default: 1 if counted, and 8000 over the"
                    + " profile's MHz if measured).")
    private @Nullable Double scale;

    @Option(names = "--seed", paramLabel = "N", description = "Decides the model's random choices (default: 1).")
    private @Nullable Long seed;

    boolean isGiven() {
        return fabric.isGiven() || mode != null || scale != null || seed != null;
    }

    /** Returns the model, which must take so many nodes. */
    Model model(int nodes) {
        Inputs.requireRange("-n", nodes, 1, DsmConfig.MAX_NODES);
        Profile profile = fabric.profile(nodes);
        Compute compute = Compute.of(Objects.requireNonNullElse(mode, Compute.Mode.COUNTED), profile.processorMhz());
        if (scale != null) {
            if (!(scale >= 0 && scale <= MAX_SCALE)) {
                throw new BadInputException("--compute-scale is " + scale + ", but must be from 0 to 1000000");
            }
            compute = new Compute(compute.mode(), compute.processorMhz(), scale);
        }
        return new Model(profile, compute, Objects.requireNonNullElse(seed, 1L));
    }
}
